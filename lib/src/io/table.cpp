#include "rocsmith/io/table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "rocsmith/core/registry.hpp"

namespace rocsmith {

std::string Column::label(std::size_t row) const {
  if (!text_of_row.empty() && text_of_row[row] >= 0) return texts[text_of_row[row]];
  return std::isnan(numbers[row]) ? "" : fmt::format("{}", numbers[row] + 0.0);
}

std::size_t Table::find(const std::string& name) const {
  for (const bool exact : {true, false}) {
    std::vector<std::size_t> found;
    const std::string lower = lower_case(name);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (exact ? columns[j].name == name : lower_case(columns[j].name) == lower) found.push_back(j);
    }
    if (found.size() == 1) return found.front();
    if (found.size() > 1) {
      throw InputError(fmt::format("{}: columns {} and {} are both named {}. Rename one.", source,
                                   found[0] + 1, found[1] + 1, in_quotes(name)));
    }
  }
  throw InputError(
      fmt::format("{} has no column {}. {}", source, in_quotes(name), suggest(name, names_in(columns))));
}

std::string Table::where(std::size_t row, std::size_t column) const {
  return fmt::format("{}, row {}, column {}", source, row_numbers[row], in_quotes(columns[column].name));
}

const std::vector<double>& Table::numbers(std::size_t column) const {
  const Column& cells = columns[column];
  for (std::size_t row = 0; row < cells.text_of_row.size(); ++row) {
    if (cells.text_of_row[row] < 0) continue;
    throw InputError(
        fmt::format("{}: {} is not a finite number. Correct the cell, empty it, or leave the column out.",
                    where(row, column), in_quotes(cells.label(row))));
  }
  if (!cells.fault.empty()) throw InputError(cells.fault);
  return cells.numbers;
}

}  // namespace rocsmith
