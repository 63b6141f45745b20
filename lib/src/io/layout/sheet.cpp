#include "io/layout/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/formats/readers.hpp"
#include "io/layout/table_builder.hpp"
#include "io/limits.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// R leaves out the corner cell, so that the first row is one short.
bool lacks_corner(const std::vector<Row>& rows) {
  return rows.size() > 1 && !rows[0].text(0).empty() &&
         std::all_of(rows.begin() + 1, rows.end(),
                     [&](const Row& row) { return row.cells.size() == rows[0].cells.size() + 1; }) &&
         std::ranges::any_of(rows, [&](const Row& row) { return row.width() > rows[0].cells.size(); });
}

/// Removes the titles and footnotes around a table that is to be transposed, and says which they were.
std::vector<std::string> cut_to_table(std::vector<Row>& rows) {
  std::size_t widest = 0;
  for (const Row& row : rows) widest = std::max(widest, row.filled());
  const auto is_wide = [&](const Row& row) { return row.filled() > 1 && 2 * row.filled() > widest; };
  const auto may_be_data = [&](const Row& row) {
    return is_wide(row) ||
           (row.cells.size() > 1 && std::any_of(row.cells.begin() + 1, row.cells.end(), holds_number));
  };
  const auto first = std::ranges::find_if(rows, is_wide);
  if (first == rows.end()) return {};
  const auto end = std::find_if(rows.rbegin(), rows.rend(), may_be_data).base();
  std::vector<std::string> notes;
  if (first != rows.begin()) notes.push_back(fmt::format("The table starts at row {}.", first->number));
  if (end != rows.end())
    notes.push_back(fmt::format("Row {} and what follows are taken as notes.", end->number));
  const auto titles = first - rows.begin();
  rows.erase(end, rows.end());
  rows.erase(rows.begin(), rows.begin() + titles);
  return notes;
}

std::vector<Row> transposed(std::vector<Row>& rows, const std::string& source) {
  if (rows.empty()) return {};
  // The first two rows may share the naming of the samples.
  const std::size_t samples =
      std::max(rows[0].width(), rows[std::min<std::size_t>(rows.size() - 1, 2) / 2].width());
  check_size(samples, rows.size(), limits::sheet_cells, source);
  std::vector<Row> turned(samples);
  for (std::size_t j = 0; j < samples; ++j) {
    turned[j].number = j + 1;
    turned[j].cells.reserve(rows.size());
  }
  for (Row& row : rows) {
    if (row.width() > samples) refuse_extra_cells(source, row.number, row.width(), samples);
    row.cells.resize(samples);
    for (std::size_t j = 0; j < samples; ++j) turned[j].cells.push_back(row.cells[j]);
    row.cells = std::vector<Cell>();
  }
  std::erase_if(turned, [](const Row& row) { return row.width() == 0; });
  return turned;
}

Table table_of_rows(std::span<const Row> rows, char delimiter, const Request& request) {
  // The row above the one that is named may hold some of the names.
  while (rows.size() > 1 && rows[1].number < request.options.header_row.value_or(0)) rows = rows.subspan(1);
  const std::span<const Row> head = head_of(rows);
  const Header header = find_header(head, delimiter, request);
  TableBuilder builder(header, head.subspan(header.first_data_row), delimiter, request);
  builder.append(rows.subspan(header.first_data_row));
  return builder.finish();
}

}  // namespace

std::size_t Row::filled() const {
  return std::ranges::count_if(cells, [](const Cell& cell) { return !cell.text.empty(); });
}

std::size_t Row::width() const {
  return cells.rend() -
         std::find_if(cells.rbegin(), cells.rend(), [](const Cell& cell) { return !cell.text.empty(); });
}

void check_size(std::size_t rows, std::size_t columns, std::size_t most_cells, const std::string& source) {
  const auto check = [&](std::size_t count, std::size_t limit, const char* what) {
    if (count > limit)
      throw InputError(fmt::format("{} has more than the limit of {} {}", source, limit, what));
  };
  check(rows, limits::rows, "rows");
  check(columns, limits::columns, "columns");
  check(rows * columns, most_cells, "cells");
}

Table table_in(Sheet sheet, char delimiter, const Request& request) {
  if (!request.options.transpose) return table_of_rows(sheet.rows, delimiter, request);
  const std::vector<std::string> notes = cut_to_table(sheet.rows);
  if (delimiter != 0 && lacks_corner(sheet.rows)) sheet.rows[0].cells.emplace(sheet.rows[0].cells.begin());
  Table table = table_of_rows(transposed(sheet.rows, request.source), delimiter, request);
  for (Column& column : table.columns) column.position = sheet.rows[column.position - 1].number;
  table.notes.insert(table.notes.begin(), notes.begin(), notes.end());
  return table;
}

}  // namespace rocsmith
