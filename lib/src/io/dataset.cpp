#include "rocsmith/io/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/cells/cell_text.hpp"
#include "io/cells/censoring.hpp"
#include "io/cells/model_cells.hpp"
#include "io/cells/text_markers.hpp"
#include "io/columns/study_columns.hpp"
#include "io/columns/term_plan.hpp"
#include "io/layout/header.hpp"
#include "io/rows/conditions.hpp"
#include "io/rows/counts.hpp"
#include "io/rows/rows.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/repeated/study.hpp"

namespace rocsmith {
namespace {

/// By column. A name or a label may hold "=" itself, so each place to cut is tried.
std::map<std::size_t, std::string> high_labels_of(const Table& table, const Roles& roles,
                                                  const std::vector<std::string>& items) {
  std::map<std::size_t, std::string> labels;
  for (const std::string& item : items) {
    std::size_t cut = item.find('=');
    while (cut != std::string::npos && !table.has(item.substr(0, cut))) cut = item.find('=', cut + 1);
    if (cut == std::string::npos || roles.of_column[table.find(item.substr(0, cut))] != Role::marker)
      throw InputError(
          fmt::format("--high-label is MARKER=LABEL, such as sex=male, but it is {}", in_quotes(item)));
    labels[table.find(item.substr(0, cut))] = item.substr(cut + 1);
  }
  return labels;
}

/// Makes the markers' columns numbers, from the one at `first` on, or says why they cannot be. Returns the
/// text markers that have no order.
std::vector<std::string> settle_markers(Table& table, const Roles& roles, std::size_t first,
                                        const DataOptions& options, const TermPlan& plan,
                                        DataSummary& summary) {
  const std::map<std::size_t, std::string> high_labels = high_labels_of(table, roles, options.high_labels);
  std::vector<std::string> unordered;
  for (std::size_t m = first; m < roles.markers.size(); ++m) {
    const std::size_t j = roles.markers[m];
    const std::string& name = roles.names[m];
    Column& column = table.columns[j];
    if (plan.has_labels(name) && !high_labels.contains(j)) {
      column.numbers = levels_in(table, j, every_row(table.rows()), "--terms").values;
      continue;
    }
    const auto high = high_labels.find(j);
    const std::optional<TextMarker> text = high != high_labels.end() ? text_marker_in(table, j, high->second)
                                           : options.markers.empty() ? std::nullopt
                                                                     : text_marker_in(table, j);
    MarkerReading reading;
    if (text) {
      column.numbers = coded(table, j, text->levels);
      summary.text_markers[name] = text->levels;
      summary.notes.push_back(fmt::format("{} is 0 for {} and 1 for {}.", in_quotes(name),
                                          in_quotes(text->levels[0]), in_quotes(text->levels[1])));
      if (!text->is_ordered) unordered.push_back(name);
    } else {
      marker_values(table, j);
      const Undetected undetected = side_of_undetected(column);
      reading = hold_to_common_limits(column, column.numbers, summary.notes);
      reading.undetected = undetected;
    }
    reading.heading = column.heading;
    if (!reading.is_usual()) summary.readings[name] = std::move(reading);
  }
  return unordered;
}

/// The same for a model's markers. Returns the rows that it cannot score.
std::vector<std::size_t> settle_markers(Table& table, const Roles& roles, const Model& model,
                                        DataSummary& summary) {
  ModelCells cells(table, model);
  Matrix inputs(table.rows(), model.inputs.size());
  for (std::size_t m = 0; m < model.columns().size(); ++m) {
    const std::vector<double>& numbers = table.columns[roles.markers[m]].numbers =
        cells.read_for_study(m, summary.notes);
    if (!model.inputs.empty()) inputs.col(static_cast<Index>(m)) = as_vector(numbers);
  }
  cells.term_values(std::move(inputs));
  summary.text_markers = model.data.text_markers;
  std::ranges::move(cells.notes(), std::back_inserter(summary.notes));
  return cells.unscorable_rows();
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

/// Markers' cells are changed as they are settled, so a column that also describes the rows is read from this
/// copy.
Table describing_part(const Table& table, const Roles& roles, const DataOptions& options,
                      const TermPlan& plan) {
  std::vector<std::string> items = options.subgroups;
  std::ranges::transform(options.covariates, std::back_inserter(items), [&](const std::string& item) {
    return table.has(item) ? item : covariate_name(item);
  });
  std::ranges::copy(options.carried, std::back_inserter(items));
  if (options.site) items.push_back(*options.site);
  std::ranges::copy_if(roles.names, std::back_inserter(items),
                       [&](const std::string& name) { return plan.has_labels(name); });
  std::set<std::size_t> wanted;
  for (const std::string& item : items)
    wanted.insert(table.has(item) || item.find_first_of("=<>") == std::string::npos
                      ? table.find(item)
                      : read_condition(table, item, "--subgroup").column);
  Table part;
  if (!wanted.empty()) static_cast<Origin&>(part) = table;
  part.allow_extreme = table.allow_extreme;
  for (const std::size_t j : wanted) part.columns.push_back(table.columns[j]);
  return part;
}

/// The levels of the columns that terms are computed from are those of the rows analysed, so that the first
/// is a true reference.
void code_labels(Table& table, const Table& as_read, const Roles& roles, const TermPlan& plan,
                 std::span<const Index> rows, DataSummary& summary) {
  for (std::size_t m = 0; m < roles.markers.size(); ++m) {
    const std::string& name = roles.names[m];
    if (!plan.has_labels(name) || summary.text_markers.contains(name)) continue;
    const RowColumn own = levels_in(as_read, as_read.find(name), rows, "--terms");
    if (own.levels.size() < 2)
      throw InputError(fmt::format("--terms: every row that is analysed has {} in column {}",
                                   in_quotes(own.levels[0]), in_quotes(name)));
    for (std::size_t i = 0; i < rows.size(); ++i)
      table.columns[roles.markers[m]].numbers[rows[i]] = own.values[i];
    summary.text_markers[name] = own.levels;
  }
}

Grouping group_rows(const Table& table, const Roles& roles, std::span<const Outcome> outcomes,
                    std::span<const Index> rows, const GroupingOptions& options, DataSummary& summary) {
  refuse_long_layout(table, roles, rows, options.subject);
  Grouping grouping = read_grouping(table, rows, options, summary);
  if (options.independent) return grouping;
  refuse_repeated_ids(
      table, roles, outcomes, rows, grouping.rows.clusters,
      options.subject
          ? "If they are one subject's, give --subject {0} in its place; if they are a matched set or a "
            "family, add --pair {0}."
          : "If they are one subject's, add --subject {0}; if they are a matched set, --pair {0}.");
  const std::vector<Index> originals = find_copies(table, roles, outcomes, rows);
  if (!originals.empty()) keep_copies_together(originals, grouping, summary);
  return grouping;
}

}  // namespace

void Dataset::require_order(const std::vector<std::string>& markers) const {
  for (const std::string& name : unordered_markers) {
    if (std::ranges::count(markers, folded(name), folded) == 0) continue;
    const Levels& levels = summary.text_markers.at(name);
    throw InputError(fmt::format(
        "{}, column {}: {} and {} have no known order. Say which is the higher, as in --high-label {}.",
        summary.source, in_quotes(name), in_quotes(levels[0]), in_quotes(levels[1]),
        in_quotes(name + "=" + levels[1])));
  }
}

Dataset make_dataset(Table table, DataOptions options, const Model* model) {
  if (options.read.take) {
    // These have served to make one row of several.
    options.grouping.subject.reset();
    options.grouping.visit.reset();
  }
  if (options.grouping.subject || options.grouping.pair) refuse_counts(table);
  DataSummary summary = table.summary();
  std::vector<Outcome> outcomes = read_outcomes(table, options.outcome, summary, options.grouping.subject);
  refuse_summary_rows(table, outcomes);
  forget_unused_words(table, options.outcome.column, outcomes);
  const TermPlan plan(table, options, outcomes, summary.notes);
  const Roles roles = assign_roles(table, options, outcomes);
  const std::vector<std::size_t>& markers = roles.markers;
  refuse_doubtful_roles(table, roles);
  note_columns_left_out(table, roles, summary.notes);
  if (markers.empty()) {
    const bool has_reason = std::ranges::max(roles.of_column) > Role::unused;
    throw InputError(fmt::format("{} has no numeric column to use as a marker. {}", table.source,
                                 has_reason ? summary.notes.back() : ""));
  }
  if (roles.names != options.markers) require_distinct_names(table, markers);
  summary.markers = roles.names;
  // Only now, since runs of equal values would look like subjects' ids.
  if (const std::optional<std::size_t> counts = count_column(table)) {
    const std::size_t rows = table.rows();
    expand_rows(table, *counts);
    DataSummary recount = table.summary();
    outcomes = read_outcomes(table, options.outcome, recount);
    summary.counts = recount.counts;
    summary.notes.push_back(fmt::format("By {}, {} stand for {}.", in_quotes(table.columns[*counts].name),
                                        count_of(rows, "row"), count_of(table.rows(), "subject")));
    options.grouping.independent = true;
  }
  const Table as_read = describing_part(table, roles, options, plan);
  RowChoice choice{options.incomplete, markers.size()};
  if (model != nullptr)
    choice = {options.incomplete, model->columns().size(), settle_markers(table, roles, *model, summary),
              true};
  std::vector<std::string> unordered =
      settle_markers(table, roles, model != nullptr ? choice.covered : 0, options, plan, summary);
  for (const std::string& name : options.required_markers) {
    const std::vector<double>& required = table.columns[table.find(name)].numbers;
    for (std::size_t row = 0; row < required.size(); ++row) {
      if (std::isnan(required[row])) choice.unusable.push_back(row);
    }
  }

  std::vector<Gaps> gaps;
  gaps.reserve(markers.size());
  for (const std::size_t j : markers) gaps.push_back(count_gaps(table.columns[j].numbers, outcomes));
  const std::vector<Index> rows = choose_rows(table, roles, gaps, outcomes, choice, summary);
  note_suspect_markers(table, markers, gaps, outcomes, summary.notes);
  StudyColumns described = read_study_columns(as_read, rows, options);
  Grouping grouping = group_rows(table, roles, outcomes, rows, options.grouping, summary);

  std::vector<RowColumn> carried;
  for (const std::string& name : options.carried) carried.push_back(cells_in(as_read, name, rows));
  code_labels(table, as_read, roles, plan, rows, summary);

  Matrix values(std::ssize(rows), std::ssize(markers));
  for (Index j = 0; j < values.cols(); ++j) {
    Column& column = table.columns[markers[j]];
    count_censored(column, roles.names[j], rows, summary);
    values.col(j) = as_vector(column.numbers)(std::span(rows)).array() + 0.0;  // -0.0 becomes 0.0.
    column.numbers = std::vector<double>();
  }
  Dataset data{Sample(std::move(values), static_cast<Index>(summary.counts.cases), roles.names,
                      std::move(grouping.rows)),
               std::move(summary),
               gather(table.row_numbers, rows),
               std::move(grouping),
               std::move(unordered),
               std::move(described),
               std::move(carried)};
  plan.compute(data, table, rows);
  return data;
}

WantedColumns wanted_columns(const DataOptions& options) {
  WantedColumns wanted{options.markers, options.grouping.label_columns(), options.grouping.subject};
  for (const std::string& name : options.grouping.columns()) wanted.names.push_back(name);
  wanted.per_subject = options.grouping.label_columns();
  std::ranges::copy(options.carried, std::back_inserter(wanted.as_text));
  wanted.merges_subjects = true;
  wanted.visit = options.grouping.visit;
  if (options.outcome.column.empty()) return wanted;
  wanted.names.push_back(options.outcome.column);
  wanted.not_assays = {options.outcome.column, options.grouping.visit.value_or("")};
  // In a follow-up study the outcome belongs to the visit.
  if (!options.grouping.visit || options.read.take) wanted.per_subject.push_back(options.outcome.column);
  return wanted;
}

Dataset load_dataset(const DataSource& source, const DataOptions& options) {
  return make_dataset(read_table(source, options.read, wanted_columns(options)), options);
}

}  // namespace rocsmith
