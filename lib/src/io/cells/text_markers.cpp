#include "io/cells/text_markers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/cells/cell_text.hpp"
#include "io/cells/labels.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

std::optional<TextMarker> text_marker_in(const Table& table, std::size_t column,
                                         const std::optional<std::string>& high_label) {
  const Column& cells = table.columns[column];
  const bool has_only_words =
      !cells.texts.empty() && std::ranges::all_of(cells.numbers, [](double x) { return std::isnan(x); });
  if (!has_only_words && !high_label && !is_categorical(cells)) return std::nullopt;
  if (has_only_words && cells.texts.front().starts_with('='))
    return std::nullopt;  // Formulas, to be reported.
  const Labelling labelling(cells);
  const std::vector<Labelling::Label>& labels = labelling.labels;
  const auto with_low = [&](std::size_t low, bool is_ordered = true) {
    return TextMarker{{labels[low].name, labels[1 - low].name}, is_ordered};
  };
  const auto known = labelling.known_order();
  if (!has_only_words && !high_label) {
    if (known && labels[(*known)[0]].code > labels[(*known)[1]].code) return with_low((*known)[0]);
    return std::nullopt;
  }
  if (labels.size() != 2 && !high_label && std::ranges::all_of(cells.texts, starts_as_number))
    return std::nullopt;
  const std::string place = fmt::format("{}, column {}", table.source, in_quotes(cells.name));
  if (labels.size() != 2) {
    throw InputError(
        fmt::format("{} holds text, with the labels {}. A text marker needs exactly two. --terms gives each "
                    "further label a term.",
                    place, labelling.listing()));
  }
  if (high_label) {
    if (const auto high = labelling.find(*high_label)) return with_low(1 - *high);
    throw InputError(fmt::format("{} has the labels {}. It has no {}.", place, labelling.listing(),
                                 in_quotes(*high_label)));
  }
  for (const std::string& label : cells.label_order) {
    if (const auto first = labelling.find(label)) return with_low(*first);
  }
  return known ? with_low((*known)[0]) : with_low(0, false);
}

bool is_logical(const Levels& levels) {
  return levels.size() == 2 && folded(levels[0]) == "false" && folded(levels[1]) == "true";
}

std::vector<double> coded(const Table& table, std::size_t column, const Levels& levels) {
  const Labelling labelling(table.columns[column]);
  std::vector<double> codes(labelling.labels.size(), missing_value);
  const auto match = [&](const Levels& names) {
    for (std::size_t k = 0; k < names.size(); ++k) {
      if (const auto label = labelling.find(names[k])) codes[*label] = static_cast<double>(k);
    }
  };
  match(levels);
  if (is_logical(levels) && std::ranges::all_of(codes, [](double code) { return std::isnan(code); }))
    match({"0", "1"});
  std::vector<double> numbers(table.rows(), missing_value);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (labelling.of_row[row] < 0 || !std::isnan(numbers[row] = codes[labelling.of_row[row]])) continue;
    std::vector<std::string> known;
    std::ranges::transform(levels, std::back_inserter(known), in_quotes);
    throw InputError(fmt::format("{}: {} is {}, the labels that the model knows", table.where(row, column),
                                 in_quotes(table.columns[column].label(row)),
                                 known.size() == 2 ? fmt::format("neither {} nor {}", known[0], known[1])
                                                   : "none of " + list_of(known)));
  }
  return numbers;
}

}  // namespace rocsmith
