#include "io/data_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

/// By a fifth of the rows, and by more than chance allows.
bool differs_sharply(const Gaps& gaps, double cases, double controls) {
  constexpr double least_difference = 0.2;
  constexpr double least_z = 3;
  const double difference =
      std::abs(static_cast<double>(gaps.cases) / cases - static_cast<double>(gaps.controls) / controls);
  const double pooled = static_cast<double>(gaps.cases + gaps.controls) / (cases + controls);
  return difference >= least_difference &&
         difference >= least_z * std::sqrt(pooled * (1 - pooled) * (1 / cases + 1 / controls));
}

}  // namespace

Echo echo_of_outcome(Values values, std::span<const Outcome> outcomes) {
  constexpr std::size_t most_levels = 5;
  constexpr std::size_t least_rows = 3;
  std::array<std::set<double>, 2> levels;
  std::array<std::size_t, 2> rows{};
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    if (outcomes[row] > Outcome::case_ || std::isnan(values[row])) continue;
    const std::size_t own = outcomes[row] == Outcome::case_ ? 1 : 0;
    ++rows.at(own);
    levels.at(own).insert(values[row]);
    if (levels.at(own).size() > most_levels || levels.at(1 - own).contains(values[row])) return Echo::none;
  }
  const auto [fewer, more] = std::minmax({levels[0].size(), levels[1].size()});
  if (std::ranges::min(rows) < least_rows || fewer > 1) return Echo::none;
  return more == 1 ? Echo::exact : Echo::partial;
}

const std::vector<double>& marker_values(const Table& table, std::size_t column) {
  const std::vector<double>& numbers = table.numbers(column);
  const auto is_negative = [](double x) { return x < 0 && x != below_limit; };
  const auto first = std::ranges::find_if(numbers, is_negative);
  if (first == numbers.end() || (*first != -99 && *first != -999 && *first != -9999)) return numbers;
  if (std::any_of(first, numbers.end(), [&](double x) { return is_negative(x) && x != *first; }))
    return numbers;
  throw InputError(
      fmt::format("{0}: {1} is the column's only negative value, and looks like a code. Add --na={1} if it "
                  "stands for a missing value.",
                  table.where(first - numbers.begin(), column), *first));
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
