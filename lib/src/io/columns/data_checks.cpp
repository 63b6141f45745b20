#include "io/columns/data_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cmath>

#include "io/cells/censoring.hpp"
#include "kernels/order.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/term.hpp"

namespace rocsmith {
namespace {

constexpr std::array positive_codes{77.0,   88.0,   98.0,   99.0,    99.9,     777.0,    888.0,
                                    997.0,  998.0,  999.0,  999.9,   999.99,   7777.0,   8888.0,
                                    9998.0, 9999.0, 9999.9, 99999.0, 999999.0, 9999999.0};

bool is_code(double x) {
  return x < 0 ? std::ranges::binary_search(negative_codes, x, std::greater())
               : x >= positive_codes[0] && std::ranges::binary_search(positive_codes, x);
}

/// By a twentieth of the rows, and by more than chance allows.
bool differs_sharply(const Gaps& gaps, double cases, double controls) {
  constexpr double least_difference = 0.05;
  constexpr double least_z = 3;
  const double difference =
      std::abs(static_cast<double>(gaps.cases) / cases - static_cast<double>(gaps.controls) / controls);
  const double pooled = static_cast<double>(gaps.cases + gaps.controls) / (cases + controls);
  return difference >= least_difference &&
         difference >= least_z * std::sqrt(pooled * (1 - pooled) * (1 / cases + 1 / controls));
}

}  // namespace

Echo echo_of_outcome(Values values, std::span<const Outcome> outcomes) {
  constexpr std::size_t most_levels = 12;
  constexpr std::size_t least_rows = 3;
  std::array<boost::container::static_vector<double, most_levels + 1>, 2> levels;
  std::array<std::size_t, 2> rows{};
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    if (outcomes[row] > Outcome::case_ || std::isnan(values[row])) continue;
    const std::size_t own = outcomes[row] == Outcome::case_ ? 1 : 0;
    ++rows.at(own);
    const auto is_in = [&](std::size_t side) { return std::ranges::count(levels.at(side), values[row]) > 0; };
    if (!is_in(own)) levels.at(own).push_back(values[row]);
    if (levels.at(own).size() > most_levels || is_in(1 - own)) return Echo::none;
  }
  const auto [fewer, more] = std::minmax({levels[0].size(), levels[1].size()});
  if (std::ranges::min(rows) < least_rows || fewer > 1) return Echo::none;
  return more == 1 ? Echo::exact : Echo::partial;
}

std::optional<double> apparent_code(Values values) {
  const auto [least, greatest] = kernels::finite_extent(values);
  if (!is_code(least) && !is_code(greatest)) return std::nullopt;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  bool has_fractions = false;
  for (const double x : values) {
    // Codes come in families, as 998 and 999 do.
    const double end = x < 0 ? least : greatest;
    if (!std::isfinite(x) || (is_code(x) && is_code(end) && x / end > 0.7)) continue;
    low = std::min(low, x);
    high = std::max(high, x);
    has_fractions = has_fractions || x != std::floor(x);
  }
  const auto is_repeated = [&](double code) { return std::ranges::count(values, code) > 1; };
  if (is_code(least) && least < 0) {
    // -1 and -9 may be the end of a scale of whole numbers, or a stray result.
    if (least >= -9 ? low >= 0 && is_repeated(least) && (has_fractions || (least < -1 && low <= high))
                    : low >= 0 || least < 10 * std::min(low, -high))
      return least;
  }
  if (is_code(greatest) && greatest > 0 && high > 0) {
    const double gap = greatest / high;
    const bool is_long = greatest > 100;
    if (is_repeated(greatest) ? gap > (is_long ? 1.5 : 3) : gap > (is_long ? 5 : 15)) return greatest;
  }
  return std::nullopt;
}

void refuse_code(const Table& table, std::size_t column, double code) {
  const std::vector<double>& numbers = table.columns[column].numbers;
  throw InputError(
      fmt::format("{0}: {1} stands apart from the column's other values, and looks like a code. Add --na={1} "
                  "if it stands for a "
                  "missing value, --below-limit={1} or --above-limit={1} if for one beyond a limit, or "
                  "--allow-extreme if it was measured.",
                  table.where(std::ranges::find(numbers, code) - numbers.begin(), column), code));
}

const std::vector<double>& marker_values(const Table& table, std::size_t column) {
  const std::vector<double>& numbers = table.numbers(column);
  if (table.allow_extreme) return numbers;
  if (const std::optional<double> code = apparent_code(numbers)) refuse_code(table, column, *code);
  if (has_zero_for_no_cycle(table.columns[column])) refuse_code(table, column, 0);
  return numbers;
}

void require_distinct_names(const Table& table, std::span<const std::size_t> markers) {
  std::vector<std::string> names;
  names.reserve(markers.size());
  for (const std::size_t j : markers) names.push_back(table.columns[j].name);
  static_cast<void>(table.find_all(names));
}

Gaps count_gaps(Values values, std::span<const Outcome> outcomes) {
  Gaps gaps;
  if (!std::isnan(as_vector(values).sum())) return gaps;
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    if (std::isnan(values[row]) && outcomes[row] <= Outcome::case_)
      ++(outcomes[row] == Outcome::case_ ? gaps.cases : gaps.controls);
  }
  return gaps;
}

void note_suspect_markers(const Table& table, std::span<const std::size_t> markers,
                          std::span<const Gaps> gaps, std::span<const Outcome> outcomes,
                          std::vector<std::string>& notes) {
  const auto cases = std::ranges::count(outcomes, Outcome::case_);
  const auto controls = std::ranges::count(outcomes, Outcome::control);
  std::vector<std::string> echoes;
  std::vector<std::string> uneven;
  for (std::size_t m = 0; m < markers.size(); ++m) {
    const Column& column = table.columns[markers[m]];
    if (echo_of_outcome(column.numbers, outcomes) != Echo::none) echoes.push_back(in_quotes(column.name));
    if (!differs_sharply(gaps[m], static_cast<double>(cases), static_cast<double>(controls))) continue;
    uneven.push_back(fmt::format("{} ({} of {} cases, {} of {} controls)", in_quotes(column.name),
                                 gaps[m].cases, cases, gaps[m].controls, controls));
  }
  if (!echoes.empty()) {
    notes.push_back(fmt::format(
        "{} merely restates the outcome, it seems. Unless it is known before the diagnosis, leave it out.",
        list_of(echoes, 8)));
  }
  if (!uneven.empty()) {
    notes.push_back(fmt::format("Missing far more often in one class, which can bias the result: {}.",
                                list_of(uneven, 8)));
  }
}

}  // namespace rocsmith
