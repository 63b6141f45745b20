#pragma once

#include <fmt/format.h>

#include "report/csv.hpp"
#include "rocsmith/model/model.hpp"

// One function for each language, and what they share.
namespace rocsmith {

/// The cells that stand for one kind of gap.
struct GapCells {
  /// In lower case.
  std::vector<std::string> words;
  std::vector<double> numbers;
};

struct Formula {
  const Model& model;
  GapCells missing;
  GapCells below_limit;
  /// Sentences for a comment. No text from the data or the model's file is in them.
  std::vector<std::string> remarks;
  std::string table;

  /// Null for a marker of numbers.
  [[nodiscard]] const Levels* levels_of(const Term& term) const;
  /// The remarks, a line each.
  [[nodiscard]] std::string comment(std::string_view prefix) const;
};

std::string as_r(const Formula& formula);
std::string as_python(const Formula& formula);
std::string as_sql(const Formula& formula);
std::string as_spreadsheet(const Formula& formula);

/// A literal in both R and Python.
std::string with_backslashes(const std::string& text);
/// Between two of `mark`, which is doubled within: a literal or a name in SQL and in a spreadsheet.
std::string with_doubling(std::string_view text, char mark);

/// The items as `write` gives them, with commas between.
template <class Items, class Write>
std::string listed(const Items& items, Write write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + write(item);
  return text;
}

/// What R's and Python's reading of a cell takes besides the marker's name: `, if_missing = 3`, and so on.
std::string rule_arguments(const Formula& formula, const Term& term, std::string_view equals);

}  // namespace rocsmith
