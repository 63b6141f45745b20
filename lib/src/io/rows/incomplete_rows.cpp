#include "io/rows/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// The cases' rows and then the controls'.
std::vector<Index> take_rows(std::span<const Outcome> outcomes, const std::vector<bool>& incomplete,
                             Counts& counts) {
  counts.rows_read = outcomes.size() + counts.not_selected;
  counts.without_outcome = std::ranges::count(outcomes, Outcome::missing);
  counts.other_labels = std::ranges::count(outcomes, Outcome::other);
  std::vector<Index> rows;
  rows.reserve(outcomes.size());
  const auto take = [&](Outcome outcome, std::size_t& kept, std::size_t& left_out) {
    for (std::size_t row = 0; row < outcomes.size(); ++row) {
      if (outcomes[row] != outcome) continue;
      ++(incomplete[row] ? left_out : kept);
      if (!incomplete[row]) rows.push_back(static_cast<Index>(row));
    }
  };
  take(Outcome::case_, counts.cases, counts.cases_left_out);
  take(Outcome::control, counts.controls, counts.controls_left_out);
  return rows;
}

/// "'a' (30 rows), 'b' (2 rows)", worst first.
std::string most_often_missing(const std::vector<std::string>& names, std::span<const Gaps> gaps) {
  std::vector<std::pair<std::size_t, std::size_t>> counts;
  for (std::size_t m = 0; m < names.size(); ++m) {
    if (const std::size_t rows = gaps[m].cases + gaps[m].controls; rows > 0) counts.emplace_back(rows, m);
  }
  std::ranges::stable_sort(counts, std::greater(), &std::pair<std::size_t, std::size_t>::first);
  std::vector<std::string> items;
  items.reserve(counts.size());
  for (const auto& [rows, m] : counts)
    items.push_back(fmt::format("{} ({})", in_quotes(names[m]), count_of(rows, "row")));
  return list_of(items, 5);
}

void check_rows_left(const std::vector<std::string>& names, std::span<const Gaps> gaps,
                     const RowChoice& choice, DataSummary& summary) {
  const Counts& counts = summary.counts;
  if (counts.cases == 0 || counts.controls == 0) {
    throw InputError(
        fmt::format("{}: no {} has a value for every marker. Most often missing: {}.{}", summary.source,
                    counts.cases == 0 ? "case" : "control", most_often_missing(names, gaps),
                    choice.markers_are_fixed ? "" : " Choose fewer with --markers or --exclude."));
  }
  if (choice.policy == IncompleteRows::drop_if_few &&
      (4 * counts.cases_left_out > counts.cases || 4 * counts.controls_left_out > counts.controls)) {
    throw InputError(fmt::format(
        "{}: {} of {} and {} of {} lack a marker's value, and leaving out so many could bias the result. "
        "Most often "
        "missing: {}. Choose fewer with --markers or --exclude, fill the gaps with --missing median, or "
        "leave those "
        "rows out with --missing drop.",
        summary.source, counts.cases_left_out, count_of(counts.cases + counts.cases_left_out, "case"),
        counts.controls_left_out, count_of(counts.controls + counts.controls_left_out, "control"),
        most_often_missing(names, gaps)));
  }
  if (10 * (counts.cases_left_out + counts.controls_left_out) > counts.rows_read - counts.not_selected &&
      names.size() > 1)
    summary.notes.push_back(fmt::format("The markers that cost the most rows by being missing: {}.",
                                        most_often_missing(names, gaps)));
}

}  // namespace

std::vector<Index> choose_rows(const Table& table, const Roles& roles, std::span<const Gaps> gaps,
                               std::span<const Outcome> outcomes, const RowChoice& choice,
                               DataSummary& summary) {
  const bool keeps_some = choice.policy == IncompleteRows::fill || choice.policy == IncompleteRows::keep;
  std::vector<bool> left_out(table.rows());
  for (const std::size_t row : choice.unusable) left_out[row] = true;
  std::vector<std::uint32_t> gaps_in_row;
  for (std::size_t m = 0; m < choice.covered; ++m) {
    if (gaps[m].cases + gaps[m].controls == 0) continue;
    gaps_in_row.resize(table.rows());
    const std::vector<double>& numbers = table.columns[roles.markers[m]].numbers;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      if (std::isnan(numbers[row]) && (!keeps_some || ++gaps_in_row[row] == choice.covered))
        left_out[row] = true;
    }
  }
  std::vector<Index> rows = take_rows(outcomes, left_out, summary.counts);
  check_rows_left(roles.names, gaps, choice, summary);
  for (std::size_t i = 0; choice.policy == IncompleteRows::fill && !gaps_in_row.empty() && i < rows.size();
       ++i) {
    summary.filled.values += gaps_in_row[rows[i]];
    if (gaps_in_row[rows[i]] > 0)
      ++(i < summary.counts.cases ? summary.filled.cases : summary.filled.controls);
  }
  return rows;
}

}  // namespace rocsmith
