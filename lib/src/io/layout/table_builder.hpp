#pragma once

#include <span>
#include <unordered_map>

#include "io/cells/cell_text.hpp"
#include "io/layout/header.hpp"
#include "io/layout/table_ends.hpp"
#include "rocsmith/core/execution.hpp"

namespace rocsmith {

/// Gathers the rows under a header into columns, and then works out what their cells mean.
class TableBuilder {
 public:
  /// `first_rows` of the data show the decimal mark. `delimiter` is 0 unless the file is delimited text.
  TableBuilder(Header header, std::span<const Row> first_rows, char delimiter, const Request& request);

  [[nodiscard]] std::size_t width() const { return table_.columns.size(); }
  [[nodiscard]] std::size_t rows() const { return table_.rows(); }
  /// The mark with which a plain number can be read at once.
  [[nodiscard]] DecimalMark mark() const { return mark_; }
  /// For each column, whether its numbers are to be kept as typed.
  [[nodiscard]] const std::vector<char>& as_text() const { return as_text_; }

  /// For what is learned of a column only after its cells.
  Column& column(std::size_t j) { return table_.columns[j]; }

  /// Adds a cell to the row that is being read into `block`.
  void add_cell(Block& block, std::size_t column, const Cell& cell) const;

  /// The same for text that is no number.
  void add_word(Block& block, std::size_t column, std::string_view text) const {
    block.numbers.push_back(missing_value);
    // R's NA is so common that it is worth sparing the dictionary.
    if (text.empty() || column >= width() || (text == "NA" && as_text_[column] == 0)) return;
    Block::Text& added = block.texts.emplace_back();
    added.line = static_cast<std::uint32_t>(block.lines.size());
    added.column = static_cast<std::uint32_t>(column);
    added.text = text;
  }

  void reserve(std::size_t rows);
  void append(std::span<const Block> blocks, const Execution& execution);
  void append_and_clear(Block& block);
  void append(std::span<const Row> rows);
  /// Instead of any rows: whole columns, one for each of the header's.
  void take(const Frame& frame);
  Table finish();

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
  };
  using Dictionary = std::unordered_map<std::string, std::int32_t, Hash, std::equal_to<>>;

  void add_lines(const Block& block);
  void add_text(std::size_t row, std::size_t column, std::string_view text);

  const Request& request_;
  char delimiter_;
  TableEnds ends_;
  Table table_;
  DecimalMark mark_ = DecimalMark::unknown;
  bool mark_is_shown_ = false;
  std::vector<char> as_text_;
  std::vector<Dictionary> dictionaries_;
  /// For each column, the text that was found last. In a long table the next is usually the same, or the one
  /// after.
  std::vector<std::int32_t> last_places_;
  /// Rows with too many cells, and their widths. They are faults unless they turn out to be footnotes.
  std::vector<std::pair<std::size_t, std::size_t>> long_rows_;
  std::optional<std::size_t> first_short_row_;
};

/// For text that is separated by spaces, where an empty cell leaves no trace.
[[noreturn]] void refuse_short_row(const std::string& source, std::size_t row_number);

[[noreturn]] void refuse_extra_cells(const std::string& source, std::size_t row_number, std::size_t cells,
                                     std::size_t header_cells);

}  // namespace rocsmith
