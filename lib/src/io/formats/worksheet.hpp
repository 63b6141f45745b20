#pragma once

#include "io/formats/archive.hpp"
#include "io/layout/sheet.hpp"

namespace rocsmith {

/// What the cells of all a workbook's sheets refer to.
struct SharedParts {
  SharedParts(pugi::xml_node strings_root, pugi::xml_node styles_root, pugi::xml_node workbook);

  std::vector<std::string> strings;
  /// For each cell style.
  std::vector<bool> shows_date;
  bool counts_from_1904;
  /// The program that wrote it could not work out formulas, and asks the next one to.
  bool awaits_calculation;
};

/// The result refers to the text of `worksheet` and of `shared`.
Sheet read_worksheet(pugi::xml_node worksheet, const SharedParts& shared, const std::string& source,
                     bool to_be_transposed);

}  // namespace rocsmith
