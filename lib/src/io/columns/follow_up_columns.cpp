#include "io/columns/follow_up_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "io/cells/dates.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

std::vector<double> read_dates(const Table& table, std::size_t column) {
  std::unordered_map<std::string, DateReadings> seen;
  std::vector<const DateReadings*> of_row(table.rows());
  std::vector<Index> possible = every_row(DateReadings().size());
  const auto refuse = [&](std::size_t row, std::string_view fault) {
    throw InputError(fmt::format("{}: {} {}. Write the visits as numbers, or all as dates like 2024-01-31.",
                                 table.where(row, column), in_quotes(table.columns[column].label(row)),
                                 fault));
  };
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string label = table.columns[column].label(row);
    if (label.empty()) continue;
    const auto [entry, is_new] = seen.try_emplace(label);
    of_row[row] = &entry->second;
    if (!is_new) continue;
    const DateReadings& readings = entry->second = read_date(label);
    if (readings == DateReadings{}) refuse(row, "is not a date");
    std::erase_if(possible, [&](Index order) { return !readings.at(order); });
    if (possible.empty()) refuse(row, "has its day, month and year in another order than the dates above it");
  }
  std::vector<double> days(table.rows(), missing_value);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (of_row[row] == nullptr) continue;
    days[row] = of_row[row]->at(possible.front()).value_or(missing_value);
    if (std::ranges::any_of(possible, [&](Index order) { return of_row[row]->at(order) != days[row]; }))
      refuse(row, "is ambiguous, and no other date in the column shows which part is the day");
  }
  return days;
}

}  // namespace

RowOrigin origin_of(const Table& table, std::span<const Index> rows) {
  return {table.source, gather(table.row_numbers, rows), table.transposed ? "column" : "row",
          [&table, rows](Index i, const std::string& column) {
            return table.where(rows[i], table.find(column));
          }};
}

LabelColumn read_labels(const Table& table, const std::string& name, std::span<const Index> rows) {
  const Column& column = table.columns[table.find(name)];
  return {column.name, rows.size(), [&](Index i) { return column.label(rows[i]); }};
}

NumberColumn read_visit_times(const Table& table, const std::string& name) {
  const std::size_t place = table.find(name);
  const Column& column = table.columns[place];
  std::size_t first = 0;
  while (first + 1 < table.rows() && column.is_missing(first)) ++first;
  return {column.name, column.is_word(first) ? read_dates(table, place) : table.numbers(place)};
}

}  // namespace rocsmith
