#include "io/rows/counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/layout/sheet.hpp"
#include "io/limits.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

std::optional<std::size_t> count_column(const Table& table) {
  const auto found = std::ranges::find_if(table.columns, &Column::is_weight);
  if (found == table.columns.end() || table.ignore_weights ||
      std::ranges::count(found->numbers, 1) == std::ssize(found->numbers))
    return std::nullopt;
  return found - table.columns.begin();
}

void expand_rows(Table& table, std::size_t counts) {
  const Column& column = table.columns[counts];
  double total = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double count = column.numbers[row];
    if (!(count >= 0) || count != std::floor(count) || column.text(row) != nullptr)
      throw InputError(
          fmt::format("{}: {} is not a count of subjects. Only whole numbers can weigh the rows; "
                      "--ignore-weights counts each row of an SPSS file once.",
                      table.where(row, counts), in_quotes(column.label(row))));
    total += count;
  }
  if (total == 0)
    throw InputError(fmt::format("{}: every count in {} is 0", table.source, in_quotes(column.name)));
  check_size(static_cast<std::size_t>(std::min(total, 2.0 * limits::rows)), table.columns.size(),
             limits::cells, table.source + ", with a row for each subject,");
  std::vector<Index> rows;
  for (std::size_t row = 0; row < table.rows(); ++row)
    rows.insert(rows.end(), static_cast<std::size_t>(column.numbers[row]), static_cast<Index>(row));
  table.keep_rows(rows);
}

void refuse_counts(const Table& table) {
  if (const std::optional<std::size_t> counts = count_column(table))
    throw InputError(
        fmt::format("{} weighs its rows by {}, but with --subject or --pair, and in follow-up, each row must "
                    "be one subject's. --ignore-weights counts each row of an SPSS file once.",
                    table.source, in_quotes(table.columns[*counts].name)));
}

}  // namespace rocsmith
