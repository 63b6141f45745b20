#pragma once

#include "io/layout/sheet.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// Which of a sample's or a subject's several values stands for them all.
enum class Take { only, first, last, mean };

Take take_named(const std::optional<std::string>& name);

/// The rows that have the same label in a column.
struct RowGroups {
  RowGroups(const Table& table, std::size_t column);

  /// Numbered as they first appear. -1 for a row without a label.
  std::vector<std::int32_t> of_row;
  std::vector<Index> first_rows;
};

/// Two rows of one group that have different cells in the column, if there are any. Empty cells do not count.
std::optional<std::array<Index, 2>> disagreement(const Column& column, const RowGroups& groups);

/// Gathers the cells of a column, one for each group of rows.
class CellTaker {
 public:
  /// `times` are the rows' visits; if there are none, the file's order counts.
  CellTaker(const Table& table, const RowGroups& groups, Take take, std::vector<double> times)
      : table_(table), groups_(groups), take_(take), times_(std::move(times)) {}

  /// One column, or one for each of `assays`. What cannot be settled becomes a column's fault, which matters
  /// only if it is used.
  [[nodiscard]] std::vector<Column> columns_from(std::size_t column, const RowGroups* assays = nullptr) const;

 private:
  struct Gathering;

  /// Settles between the row that a group holds so far and a further one.
  void weigh(Gathering& found, std::size_t column, std::size_t assay, std::size_t slot,
             std::int32_t row) const;

  const Table& table_;
  const RowGroups& groups_;
  Take take_;
  std::vector<double> times_;
};

}  // namespace rocsmith
