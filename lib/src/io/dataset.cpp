#include "rocsmith/io/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/large_pages.hpp"
#include "io/data_checks.hpp"
#include "io/footnotes.hpp"
#include "io/roles.hpp"
#include "io/text_markers.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

/// Makes the markers' columns numbers, or says why they cannot be.
void settle_markers(Table& table, std::span<const std::size_t> markers, const std::vector<std::string>& names,
                    const DataOptions& options, DataSummary& summary) {
  for (std::size_t m = 0; m < markers.size(); ++m) {
    std::optional<Levels> levels;
    if (const auto fixed = options.text_markers.find(names[m]); fixed != options.text_markers.end()) {
      levels = fixed->second;
    } else if (!options.markers.empty() && m >= options.fixed_markers) {
      levels = levels_of(table, markers[m]);
    }
    if (!levels) {
      marker_values(table, markers[m]);
      continue;
    }
    table.columns[markers[m]].numbers = coded(table, markers[m], *levels);
    summary.text_markers[names[m]] = *levels;
    summary.notes.push_back(fmt::format("{} is 0 for {} and 1 for {}.", in_quotes(names[m]),
                                        in_quotes((*levels)[0]), in_quotes((*levels)[1])));
  }
}

std::vector<bool> incomplete_rows(const Table& table, std::span<const std::size_t> markers,
                                  std::span<const Gaps> gaps) {
  std::vector<bool> incomplete(table.rows());
  for (std::size_t m = 0; m < markers.size(); ++m) {
    if (gaps[m].cases + gaps[m].controls == 0) continue;
    const std::vector<double>& numbers = table.columns[markers[m]].numbers;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      if (std::isnan(numbers[row])) incomplete[row] = true;
    }
  }
  return incomplete;
}

/// The cases' rows and then the controls'.
std::vector<Index> take_rows(std::span<const Outcome> outcomes, const std::vector<bool>& incomplete,
                             Counts& counts) {
  counts.rows_read = outcomes.size();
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
                     DataSummary& summary) {
  const Counts& counts = summary.counts;
  if (counts.cases == 0 || counts.controls == 0) {
    throw InputError(
        fmt::format("{}: no {} has a value for every marker. Most often missing: {}. Choose fewer with "
                    "--markers or --exclude.",
                    summary.source, counts.cases == 0 ? "case" : "control", most_often_missing(names, gaps)));
  }
  if (10 * (counts.cases_left_out + counts.controls_left_out) > counts.rows_read && names.size() > 1)
    summary.notes.push_back(fmt::format("The markers that cost the most rows by being missing: {}.",
                                        most_often_missing(names, gaps)));
}

void count_censored(const Column& column, const std::string& name, std::span<const Index> rows,
                    DataSummary& summary) {
  if (column.censoring_of_text.empty()) return;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Censoring censoring = column.censoring(rows[i]);
    if (censoring == Censoring::none) continue;
    CensoredCounts& counts = summary.censored[name];
    const bool is_case = i < summary.counts.cases;
    if (censoring == Censoring::below) ++(is_case ? counts.cases_below : counts.controls_below);
    if (censoring == Censoring::above) ++(is_case ? counts.cases_above : counts.controls_above);
  }
}

}  // namespace

Dataset make_dataset(Table table, const DataOptions& options) {
  DataSummary summary = table.summary();
  const std::vector<Outcome> outcomes =
      read_outcomes(table, options.outcome, summary, options.grouping.subject);
  const Roles roles = assign_roles(table, options, outcomes);
  const std::vector<std::size_t>& markers = roles.markers;
  note_columns_left_out(table, roles, summary.notes);
  if (markers.empty()) {
    const bool has_reason = std::ranges::max(roles.of_column) > Role::unused;
    throw InputError(fmt::format("{} has no numeric column to use as a marker. {}", table.source,
                                 has_reason ? summary.notes.back() : ""));
  }
  std::vector<std::string> names = options.markers;
  if (names.empty()) {
    for (const std::size_t j : markers) names.push_back(table.columns[j].name);
    require_distinct_names(table, markers);
  }
  settle_markers(table, markers, names, options, summary);
  if (!options.grouping.subject) note_repeated_ids(table, roles, summary.notes);

  std::vector<Gaps> gaps;
  gaps.reserve(markers.size());
  for (const std::size_t j : markers) gaps.push_back(count_gaps(table.columns[j].numbers, outcomes));
  const std::vector<Index> rows = take_rows(
      outcomes,
      options.keep_incomplete ? std::vector<bool>(table.rows()) : incomplete_rows(table, markers, gaps),
      summary.counts);
  check_rows_left(names, gaps, summary);
  refuse_summary_rows(table, rows);
  note_suspect_markers(table, markers, gaps, outcomes, summary.notes);
  Grouping grouping = read_grouping(table, rows, options.grouping, summary);

  Matrix values = matrix_to_fill(std::ssize(rows), std::ssize(markers));
  for (Index j = 0; j < values.cols(); ++j) {
    Column& column = table.columns[markers[j]];
    count_censored(column, names[j], rows, summary);
    values.col(j) = as_vector(column.numbers)(std::span(rows));
    column.numbers = std::vector<double>();
  }
  Sample sample(std::move(values), static_cast<Index>(summary.counts.cases), std::move(names),
                std::move(grouping.rows));
  return {std::move(sample), std::move(summary), gather(table.row_numbers, rows), std::move(grouping)};
}

WantedColumns wanted_columns(const DataOptions& options) {
  WantedColumns wanted{options.markers, options.grouping.label_columns(), options.grouping.subject};
  for (const std::string& name : options.grouping.columns()) wanted.names.push_back(name);
  wanted.per_subject = options.grouping.label_columns();
  if (options.outcome.column.empty()) return wanted;
  wanted.names.push_back(options.outcome.column);
  // In a follow-up study the outcome belongs to the visit.
  if (!options.grouping.visit) wanted.per_subject.push_back(options.outcome.column);
  return wanted;
}

Dataset load_dataset(const DataSource& source, const DataOptions& options) {
  return make_dataset(read_table(source, options.read, wanted_columns(options)), options);
}

}  // namespace rocsmith
