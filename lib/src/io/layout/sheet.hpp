#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/io/table.hpp"

namespace rocsmith {

struct Cell {
  /// Trimmed.
  std::string_view text;
  /// The format stores it as a number, so its decimal mark is a point whatever the user's locale.
  bool stored_as_number = false;
  bool quoted = false;
};

struct Row {
  std::uint32_t number = 0;
  std::vector<Cell> cells = {};

  /// Empty past the row's end.
  [[nodiscard]] std::string_view text(std::size_t column) const {
    return column < cells.size() ? cells[column].text : std::string_view();
  }
  [[nodiscard]] std::size_t filled() const;
  /// Up to and including the last filled cell.
  [[nodiscard]] std::size_t width() const;
};

/// Holds the text of cells that is not to be found as it is in the file.
using TextStore = std::list<std::string>;

/// Cells whose layout is not yet known. Empty rows are left out.
struct Sheet {
  std::vector<Row> rows;
  TextStore store;
  /// The numbers of those that a spreadsheet would not show.
  std::vector<std::uint32_t> hidden_rows;
};

/// What each format's reader is given.
struct Request {
  const std::string& source;
  const ReadOptions& options;
  const WantedColumns& wanted;
  /// It is the second file of a join.
  bool is_joined = false;
};

/// Throws InputError if a table of this size is past the limits.
void check_size(std::size_t rows, std::size_t columns, std::size_t most_cells, const std::string& source);

}  // namespace rocsmith
