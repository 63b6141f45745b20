#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/columns/chosen_markers.hpp"
#include "io/columns/column_names.hpp"
#include "io/columns/follow_up_columns.hpp"
#include "io/rows/rows.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// A study with no censoring has one label, which elsewhere would be an error.
std::vector<Outcome> read_events(const Table& table, OutcomeOptions options, DataSummary& summary) {
  options.is_event = true;
  const LabelColumn events = read_labels(table, options.column, every_row(table.rows()));
  const std::vector<std::string> named =
      options.case_labels.empty() ? std::vector<std::string>{"1", "true", "yes"} : options.case_labels;
  if (events.labels.size() != 1 || !options.control_labels.empty() ||
      (options.case_labels.empty() && has_word(options.column, vocabulary::censoring_words)) ||
      std::ranges::count(named, lower_case(events.labels.front()), lower_case) == 0) {
    return read_outcomes(table, options, summary);
  }
  summary.outcome = events.name;
  summary.case_label = events.labels.front();
  std::vector<Outcome> outcomes;
  outcomes.reserve(table.rows());
  for (const Index label : events.of_row) outcomes.push_back(label < 0 ? Outcome::missing : Outcome::case_);
  return outcomes;
}

/// Counting visits or copies as subjects would make every interval too narrow.
void require_different_subjects(const Table& table, Roles roles, std::span<const Outcome> events,
                                std::span<const Index> rows, std::size_t time_column) {
  refuse_repeated_ids(table, roles, events, rows, {}, "If they are visits, add --subject {} and --visit.");
  roles.markers.push_back(time_column);
  const std::vector<Index> originals = find_copies(table, roles, events, rows);
  for (Index i = 0; i < std::ssize(originals); ++i) {
    if (originals[i] == i) continue;
    throw InputError(
        fmt::format("{}: row {} is a copy of row {}, which chance cannot explain. Remove the copies, or add "
                    "--independent if they are different subjects.",
                    table.source, table.row_numbers[rows[i]], table.row_numbers[rows[originals[i]]]));
  }
}

/// One row for each subject. Only the first visit will do: a later value would be known only of survivors.
std::vector<Index> baseline_rows(const Table& table, const SurvivalFileOptions& options,
                                 DataSummary& summary) {
  std::vector<Index> rows = every_row(table.rows());
  if (!options.subject) {
    if (options.visit) throw InputError("--visit has no effect without --subject");
    return rows;
  }
  const RowOrigin origin = origin_of(table, rows);
  const LabelColumn subject = read_labels(table, *options.subject, rows);
  if (!options.visit) {
    require_filled(origin, subject, rows);
    // Subjects are numbered as they first appear, so with one row each, a row and its subject have one
    // number.
    const Index row = std::ranges::mismatch(subject.of_row, rows).in1 - subject.of_row.begin();
    if (row == std::ssize(rows)) return rows;
    throw InputError(
        fmt::format("{}: subject {} is also in {}. Give --visit to use each subject's first visit.",
                    origin.where(row, subject.name), in_quotes(subject.labels[subject.of_row[row]]),
                    origin.name(subject.of_row[row])));
  }
  for (const std::string& name : {options.time, options.event.column})
    require_nested(origin, subject, read_labels(table, name, rows), rows);
  std::vector<Index> first_visits;
  for (const Index row : in_visit_order(origin, subject, read_visit_times(table, *options.visit), rows)) {
    if (first_visits.empty() || subject.of_row[first_visits.back()] != subject.of_row[row])
      first_visits.push_back(row);
  }
  summary.notes.push_back(fmt::format(
      "The marker is taken from each subject's first visit ({} of {} rows), and {} as the time since then.",
      first_visits.size(), table.rows(), in_quotes(options.time)));
  return first_visits;
}

}  // namespace

SurvivalData load_survival(const DataSource& source, const SurvivalFileOptions& options) {
  const ChosenMarkers markers(options.marker);
  std::vector<std::string> roles{options.time, options.event.column};
  WantedColumns wanted{.subject = options.subject, .per_subject = roles};
  for (const auto& name : {options.subject, options.visit}) {
    if (name) roles.push_back(*name);
  }
  wanted.names = wanted.not_assays = roles;
  const Table table = markers.read_file(source, options.read, wanted);

  SurvivalData data;
  DataSummary& summary = data.summary = table.summary();
  const std::vector<Outcome> events = read_events(table, options.event, summary);
  const ChosenMarkers::Chosen chosen = markers.read(table, roles, options.event, events, summary);
  if (chosen.markers.size() != 1)
    throw InputError(
        fmt::format("give one marker, with --markers or --model, not {}", chosen.markers.size()));
  const NumberColumn& marker = chosen.markers.front();
  const std::size_t time_column = table.find(options.time);
  const std::vector<double>& times = table.numbers(time_column);
  data.sample.marker = marker.name;
  // A threshold learned from these subjects is not fixed in advance, and only a fresh search can be allowed
  // for.
  if (!options.marker.models.empty() && !chosen.has_training_rows)
    data.sample.own_cutoff = options.marker.models.front().second.threshold;

  Counts& counts = summary.counts;
  std::vector<Index> analysed;
  for (const Index row : baseline_rows(table, options, summary)) {
    ++counts.rows_read;
    const bool event = events[row] == Outcome::case_;
    if (times[row] < 0)
      throw InputError(fmt::format("{}: a time cannot be negative", table.where(row, time_column)));
    if (events[row] == Outcome::missing || std::isnan(times[row])) {
      ++counts.without_outcome;
    } else if (events[row] == Outcome::other) {
      ++counts.other_labels;
    } else if (std::isnan(marker.values[row])) {
      ++(event ? counts.cases_left_out : counts.controls_left_out);
    } else {
      ++(event ? counts.cases : counts.controls);
      analysed.push_back(row);
      data.sample.subjects.push_back({times[row], event, marker.values[row]});
    }
  }
  if (data.sample.subjects.empty())
    throw InputError(fmt::format("{}: no subject has a time, an event status and a value of {}", table.source,
                                 marker.name));
  if (!options.subject && !options.independent)
    require_different_subjects(table, chosen.roles, events, analysed, time_column);
  counts.case_subjects = counts.cases;
  counts.control_subjects = counts.controls;
  return data;
}

}  // namespace rocsmith
