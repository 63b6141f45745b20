#include "io/cells/labels.hpp"

#include <algorithm>
#include <cmath>

#include "io/cells/cell_text.hpp"
#include "io/vocabulary.hpp"

namespace rocsmith {

bool is_categorical(const Column& column) {
  return !column.value_labels.empty() && std::ranges::all_of(column.numbers, [&](double code) {
    return std::isnan(code) || column.value_labels.contains(code);
  });
}

std::map<double, std::string> codes_among_values(const Column& column) {
  std::map<double, std::string> codes;
  if (column.value_labels.empty()) return codes;
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  bool has_fractions = false;
  for (const double x : column.numbers) {
    if (std::isnan(x) || column.value_labels.contains(x)) continue;
    least = std::min(least, x);
    greatest = std::max(greatest, x);
    has_fractions = has_fractions || x != std::floor(x);
  }
  // A rating scale may have labels at its ends, but they lie within ten points of the rest.
  const double reach = has_fractions ? 0 : 10;
  for (const auto& [code, label] : column.value_labels) {
    const Reading reading = read_cell(label);
    const std::string key = folded(label);
    const bool lies_apart = code > 1.5 * std::abs(greatest) + reach || (code < 0 && least >= 0) ||
                            code < -1.5 * std::abs(least) - reach;
    if (reading.kind == Reading::Kind::missing ||
        std::ranges::any_of(vocabulary::no_answer,
                            [&](std::string_view start) { return key.starts_with(start); })) {
      codes[code] = "NA";
    } else if (least <= greatest && (reading.censoring != Censoring::none || lies_apart)) {
      codes[code] = label;
    }
  }
  return codes;
}

}  // namespace rocsmith
