#include "io/cells/labels.hpp"
#include "io/columns/chosen_markers.hpp"
#include "io/columns/follow_up_columns.hpp"

namespace rocsmith {
namespace {

std::vector<Outcome> read_progression(const Table& table, OutcomeOptions options, const std::string& subject,
                                      DataSummary& summary) {
  const Labelling status(table.columns[table.find(options.column)]);
  // Among 0s and 1s it is plain which label is the stray one, and it matters only in a row that is used.
  if (status.labels.size() > 2 && options.case_labels.empty() && options.control_labels.empty() &&
      status.find("0") && status.find("1")) {
    options.case_labels = {"1"};
    options.control_labels = {"0"};
  }
  return read_outcomes(table, options, summary, subject);
}

}  // namespace

VisitData load_visits(const DataSource& source, const VisitFileOptions& options) {
  const ChosenMarkers markers(options.markers);
  std::vector<std::string> labels{options.subject};
  for (const auto& name : {options.group, options.pair}) {
    if (name) labels.push_back(*name);
  }
  std::vector<std::string> roles = labels;
  roles.insert(roles.end(), {options.outcome.column, options.visit});
  const Table table =
      markers.read_file(source, options.read, {roles, labels, options.subject, labels, roles});

  VisitData data;
  DataSummary& summary = data.summary = table.summary();
  const std::vector<Index> rows = every_row(table.rows());
  VisitRecords records{origin_of(table, rows), read_labels(table, options.subject, rows)};
  const std::vector<Outcome> outcomes = read_progression(table, options.outcome, options.subject, summary);
  ChosenMarkers::Chosen chosen = markers.read(table, roles, options.outcome, outcomes, summary);
  records.markers = std::move(chosen.markers);
  records.visit = read_visit_times(table, options.visit);
  for (const Outcome outcome : outcomes)
    records.status.values.push_back(
        outcome == Outcome::case_ ? 1 : (outcome == Outcome::control ? 0 : missing_value));
  records.status.name = summary.outcome;
  if (options.group) records.group = read_labels(table, *options.group, rows);
  if (options.pair) records.pair = read_labels(table, *options.pair, rows);
  data.study = make_study(records);
  summary.counts = data.study.counts;
  summary.counts.rows_read += summary.counts.not_selected = table.not_selected;
  data.fitted_to_these_rows = chosen.has_training_rows;
  return data;
}

}  // namespace rocsmith
