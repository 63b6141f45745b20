#include <fmt/format.h>

#include <unordered_set>

#include "io/formats/readers.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

void copy_from_above(Column& column, std::size_t row) {
  column.numbers[row] = column.numbers[row - 1];
  if (!column.text_of_row.empty()) column.text_of_row[row] = column.text_of_row[row - 1];
}

bool is_on_first_rows_only(const Column& ids) {
  std::unordered_set<std::string> seen;
  const std::size_t rows = ids.numbers.size();
  bool has_gap = false;
  for (std::size_t row = 0; row < rows; ++row) has_gap = has_gap || ids.is_missing(row);
  if (!has_gap || ids.is_missing(0)) return false;
  // Where an id is written out twice, an empty cell is an id that was lost.
  for (std::size_t row = 0; row < rows; ++row) {
    if (!ids.is_missing(row) && !seen.insert(ids.label(row)).second) return false;
  }
  return true;
}

}  // namespace

void fill_down(Table& table, const std::string& subject, const std::vector<std::string>& per_subject) {
  Column& ids = table.columns[table.find(subject)];
  if (is_on_first_rows_only(ids)) {
    std::size_t filled = 0;
    for (std::size_t row = 1; row < table.rows(); ++row) {
      if (!ids.is_missing(row)) continue;
      copy_from_above(ids, row);
      ++filled;
    }
    table.notes.push_back(
        fmt::format("{} is empty in {}, which are taken to belong to the subject above them.",
                    in_quotes(ids.name), count_of(filled, "row")));
  }
  for (const std::size_t j : table.find_all(per_subject)) {
    Column& column = table.columns[j];
    std::vector<std::size_t> later_rows;
    bool is_blank_there = true;
    for (std::size_t row = 1; row < table.rows() && is_blank_there; ++row) {
      if (ids.is_missing(row) || ids.label(row) != ids.label(row - 1)) continue;
      later_rows.push_back(row);
      is_blank_there = column.is_missing(row);
    }
    if (!is_blank_there || later_rows.empty()) continue;
    for (const std::size_t row : later_rows) copy_from_above(column, row);
    table.notes.push_back(
        fmt::format("{} is on each subject's first row only, and is taken to hold for its other rows.",
                    in_quotes(column.name)));
  }
}

}  // namespace rocsmith
