#pragma once

#include <optional>
#include <set>

#include "io/layout/block.hpp"

namespace rocsmith {

/// Watches a table's rows for the start of another table: a row of names over the numbers, after an empty
/// row or a title.
class TableEnds {
 public:
  TableEnds(const std::vector<Column>& columns, std::span<const Row> first_rows);

  void scan(const Block& block);

  /// How many of the rows are the first table's, once that is known.
  [[nodiscard]] std::optional<std::size_t> rows() const { return end_; }
  /// Lists the other tables.
  [[nodiscard]] std::string note() const;

 private:
  [[nodiscard]] bool are_names(std::span<const Block::Text> cells) const;

  std::vector<std::string> names_;
  std::vector<char> is_numeric_;
  /// The words in the first rows, with their columns.
  std::set<std::pair<std::size_t, std::string>> labels_;

  std::size_t rows_seen_ = 0;
  std::size_t rows_of_data_ = 0;
  std::uint32_t last_number_ = 0;
  bool follows_break_ = false;
  std::string title_;
  std::optional<std::size_t> end_;
  std::vector<std::string> others_;
};

}  // namespace rocsmith
