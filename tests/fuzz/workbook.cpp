#include <sstream>

#include "../unit/workbook_maker.hpp"
#include "exercise.hpp"

namespace {

/// Hardly any change to an archive gets past its checksums, so other inputs are taken as the XML of its
/// parts, one on each line.
std::string as_workbook(const std::string& input) {
  if (input.starts_with("PK")) return input;
  rocsmith::testing::WorkbookParts parts;
  std::istringstream lines(input);
  for (std::string* part :
       {&parts.first_sheet, &parts.strings, &parts.styles, &parts.second_sheet, &parts.workbook}) {
    if (std::string line; std::getline(lines, line)) *part = line;
  }
  return rocsmith::testing::workbook_of(parts);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  rocsmith::fuzzing::exercise(as_workbook({data, size}), true);
  return 0;
}
