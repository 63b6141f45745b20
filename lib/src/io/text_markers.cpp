#include "io/text_markers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/cell_text.hpp"
#include "io/labels.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {

std::optional<Levels> levels_of(const Table& table, std::size_t column) {
  const Column& cells = table.columns[column];
  if (cells.texts.empty() || !std::ranges::all_of(cells.numbers, [](double x) { return std::isnan(x); }))
    return std::nullopt;
  const Labelling labelling(cells);
  if (labelling.labels.size() != 2 && std::ranges::all_of(cells.texts, starts_as_number)) return std::nullopt;
  if (labelling.labels.size() != 2) {
    throw InputError(
        fmt::format("{}, column {} holds text, with the labels {}. A text marker needs exactly two.",
                    table.source, in_quotes(cells.name), labelling.listing()));
  }
  for (const std::string& label : cells.label_order) {
    if (const auto first = labelling.find(label))
      return Levels{labelling.labels[*first].name, labelling.labels[1 - *first].name};
  }
  const auto [no, yes] = labelling.plain_coding().value_or(std::array<std::size_t, 2>{0, 1});
  return Levels{labelling.labels[no].name, labelling.labels[yes].name};
}

std::vector<double> coded(const Table& table, std::size_t column, const Levels& levels) {
  const Labelling labelling(table.columns[column]);
  const std::optional<std::size_t> no = labelling.find(levels[0]);
  const std::optional<std::size_t> yes = labelling.find(levels[1]);
  std::vector<double> numbers(table.rows(), missing_value);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (labelling.of_row[row] < 0) continue;
    const std::size_t label = labelling.of_row[row];
    if (label != no && label != yes) {
      throw InputError(fmt::format("{}: {} is neither {} nor {}, the labels that the model knows",
                                   table.where(row, column), in_quotes(table.columns[column].label(row)),
                                   in_quotes(levels[0]), in_quotes(levels[1])));
    }
    numbers[row] = label == yes ? 1 : 0;
  }
  return numbers;
}

}  // namespace rocsmith
