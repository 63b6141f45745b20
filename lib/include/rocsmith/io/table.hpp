#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rocsmith {

struct Column {
  std::string name;
  /// NaN where the cell is missing or is text.
  std::vector<double> numbers;
  /// For each row, its place in `texts`, or -1. Empty if the column has no text.
  std::vector<std::int32_t> text_of_row;
  std::vector<std::string> texts;
  /// Why the column cannot be used as numbers, if that is so for a reason other than its text.
  std::string fault;

  /// The cell as a label. Empty if it is missing.
  [[nodiscard]] std::string label(std::size_t row) const;
};

/// A file's cells under their column names.
struct Table {
  std::string source;
  std::vector<Column> columns;
  /// Each row's number as a spreadsheet would show it.
  std::vector<std::uint32_t> row_numbers;
  /// What the user should know about how the file was read.
  std::vector<std::string> notes;

  [[nodiscard]] std::size_t rows() const { return row_numbers.size(); }
  /// By its exact name or, failing that, in any letter case. Throws InputError unless there is exactly one.
  [[nodiscard]] std::size_t find(const std::string& name) const;
  /// "file, row 3, column 'x'", to begin an error with.
  [[nodiscard]] std::string where(std::size_t row, std::size_t column) const;
  /// A column as numbers, with gaps as in Sample. Throws InputError at the first cell that is not one.
  [[nodiscard]] const std::vector<double>& numbers(std::size_t column) const;
};

struct ReadOptions {
  /// "point" or "comma", where the file does not make it plain.
  std::optional<std::string> decimal;
};

/// What the caller is after, which helps the reader.
struct WantedColumns {
  /// The header is the row that holds these names.
  std::vector<std::string> names;
  /// Kept as typed, so that 007 and 7 are different subjects.
  std::vector<std::string> as_text;
};

/// Every command reads its data through this. "-" is standard input.
Table read_table(const std::string& path, const ReadOptions& options, const WantedColumns& wanted);

}  // namespace rocsmith
