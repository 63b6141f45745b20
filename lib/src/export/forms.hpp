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

/// How one scale's gaps are spelt.
struct GapSpellings {
  GapCells missing;
  GapCells below;
  GapCells above;
};

/// One marker's rule, from its cell to its value, in the order in which every language applies it.
struct CellRule {
  const Term& term;
  MarkerReading reading;
  /// The words for 0, for 1 and so on, in lower case. Empty if it has none.
  std::vector<std::vector<std::string>> labels;
  /// Otherwise it has only labels.
  bool has_numbers;
};

struct Formula {
  const Model& model;
  /// For each column that is read.
  std::vector<CellRule> rules;
  /// For each place that an undetected result has in some marker.
  std::map<Undetected, GapSpellings> gaps;
  /// Sentences for a comment. No text from the data or the model's file is in them.
  std::vector<std::string> remarks;
  std::string table;

  [[nodiscard]] const GapSpellings& gaps_of(const CellRule& rule) const {
    return gaps.at(rule.reading.undetected);
  }
  /// The remarks, a line each.
  [[nodiscard]] std::string comment(std::string_view prefix) const;
};

struct Syntax;

enum class Language { r, python, sql, spreadsheet };

/// A model with inputs, in one language. `input(k)` is the name of that input's value.
class Computing {
 public:
  /// What an input is read as if it is missing and the terms have stand-ins for that. It is larger than any
  /// value.
  static constexpr double to_be_filled = 1e300;

  Computing(const Model& model, Language language, std::function<std::string(std::size_t)> input)
      : model_(model), language_(language), input_(std::move(input)) {}

  /// Zero if every input has a value or can be filled, and otherwise no number.
  [[nodiscard]] std::string zero_if_known() const;
  /// The term's value before its limits, log or curve.
  [[nodiscard]] std::string value_of(const Term& term) const;
  /// The lines of R or Python that set `known`, and add the terms to `sum` and to `threshold`.
  [[nodiscard]] std::string statements(const Formula& formula, const Syntax& syntax,
                                       std::string_view sum) const;

 private:
  const Model& model_;
  Language language_;
  std::function<std::string(std::size_t)> input_;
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

/// How R or Python writes arguments.
struct Syntax {
  const char* equals;
  const char* open_list;
  const char* close_list;
  const char* no;
  Notation notation;
  /// Of a line within the function.
  const char* indent;
  const char* assign;
};

/// A term in R or Python: its expression of `term(name = "PSA", if_missing = 3)`, which reads the cell.
std::string term_call(const CellRule& rule, const Syntax& syntax);
/// The arguments that spell a scale's gaps: `missing_words = c("", "na")`, and so on.
std::string gap_arguments(const GapSpellings& gaps, const Syntax& syntax);

}  // namespace rocsmith
