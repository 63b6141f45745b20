#pragma once

#include <span>

#include "io/layout/sheet.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

/// Says when enough of a file's first rows have been seen to tell its layout from them.
class HeadBudget {
 public:
  /// Counts a row, and returns whether another is wanted.
  bool take(const Row& row);

 private:
  std::size_t rows_ = 0;
  std::size_t cells_ = 0;
  std::size_t rows_past_budget_ = 0;
};

std::span<const Row> head_of(std::span<const Row> rows);

/// True also of a censored or flagged number.
bool holds_number(const Cell& cell);

struct Header {
  /// Named, but without cells.
  std::vector<Column> columns;
  std::vector<std::uint32_t> row_numbers = {};
  /// A place among the rows that the header was found in.
  std::size_t first_data_row = 0;
  std::vector<std::string> notes = {};
};

/// `head` is a file's first rows. `delimiter` is 0 unless they are delimited text.
Header find_header(std::span<const Row> head, char delimiter, const Request& request);

inline constexpr std::size_t most_footnotes = 50;

/// Removes the notes and the rows of totals from the end of a table whose text is not yet interpreted.
void remove_footnotes(Table& table);

/// Keeps the first rows of a table whose text is not yet interpreted.
void cut_rows(Table& table, std::size_t rows);

/// Empties the words that stand among numbers in rows that are neither cases nor controls, such as rows of
/// annotation.
void forget_unused_words(Table& table, const std::string& outcome, std::span<const Outcome> outcomes);

/// Throws InputError if a row with an outcome is a group's mean or total.
void refuse_summary_rows(const Table& table, std::span<const Outcome> outcomes);

}  // namespace rocsmith
