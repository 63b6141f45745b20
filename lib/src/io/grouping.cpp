#include "rocsmith/io/dataset.hpp"

#include <fmt/format.h>

#include "io/columns/follow_up_columns.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// The sample's rows as a follow-up study: its cases are the progression visits.
void check_visits(const Table& table, std::span<const Index> rows, const std::string& visit_column,
                  const DataSummary& summary, const RowOrigin& origin, const LabelColumn& subjects) {
  VisitRecords records{origin, subjects, read_visit_times(table, visit_column), {summary.outcome}};
  records.visit.values = gather(records.visit.values, rows);
  records.status.values.assign(summary.counts.cases, 1);
  records.status.values.resize(rows.size(), 0);
  check_follow_up(records, every_row(rows.size()));
}

/// Returns the number of subjects.
std::size_t weigh_subjects(std::span<const Index> subject_of_row, std::size_t subjects,
                           std::vector<double>& weights) {
  std::vector<int> rows_of_subject(subjects);
  for (const Index subject : subject_of_row) ++rows_of_subject[subject];
  for (const Index subject : subject_of_row) weights.push_back(1.0 / rows_of_subject[subject]);
  return subjects - std::ranges::count(rows_of_subject, 0);
}

/// An id that very many rows share is more likely a placeholder than a person.
void note_outsized_subject(const LabelColumn& subjects, DataSummary& summary) {
  std::vector<std::size_t> rows(subjects.labels.size());
  for (const Index subject : subjects.of_row) ++rows[subject];
  const auto largest = std::ranges::max_element(rows);
  if (rows.size() < 2 || *largest * (rows.size() - 1) < 20 * (subjects.of_row.size() - *largest)) return;
  const auto note = [&](const std::string& who) {
    return fmt::format(
        "{} has {} of the {} rows, and counts as one subject. If that id is a placeholder, give each "
        "subject an id of its own.",
        who, *largest, subjects.of_row.size());
  };
  summary.notes.push_back(note(in_quotes(subjects.labels[largest - rows.begin()])));
  summary.anonymous_notes[summary.notes.back()] = note("One id");
}

bool weighs_subjects(const GroupingOptions& options) {
  if (!options.subject && (options.weights || options.visit)) {
    throw InputError(
        fmt::format("{} has no effect without --subject", options.visit ? "--visit" : "--weights"));
  }
  const std::string scheme = lower_case(options.weights.value_or(options.visit ? "visit" : "subject"));
  if (scheme != "subject" && scheme != "visit")
    throw InputError(fmt::format("--weights is subject or visit, not {}", in_quotes(scheme)));
  return scheme == "subject";
}

void number_folds(const LabelColumn& folds, Grouping& grouping) {
  // Shorter labels first puts 2 before 10.
  const auto key = [](const std::string& label) { return std::pair(label.size(), label); };
  grouping.fold_labels = folds.labels;
  std::ranges::sort(grouping.fold_labels, {}, key);
  for (const Index fold : folds.of_row) {
    grouping.rows.roles[RowRole::fold].push_back(
        std::ranges::lower_bound(grouping.fold_labels, key(folds.labels[fold]), {}, key) -
        grouping.fold_labels.begin());
  }
}

}  // namespace

std::vector<std::string> GroupingOptions::label_columns() const {
  std::vector<std::string> names;
  for (const auto& name : {subject, pair, fold_column}) {
    if (name) names.push_back(*name);
  }
  return names;
}

std::vector<std::string> GroupingOptions::columns() const {
  std::vector<std::string> names = label_columns();
  if (visit) names.push_back(*visit);
  return names;
}

Grouping read_grouping(const Table& table, std::span<const Index> rows, const GroupingOptions& options,
                       DataSummary& summary) {
  const bool by_subject = weighs_subjects(options);
  Grouping grouping;
  Counts& counts = summary.counts;
  counts.case_subjects = counts.cases;
  counts.control_subjects = counts.controls;
  const RowOrigin origin = origin_of(table, rows);
  const std::vector<Index> sample_rows = every_row(rows.size());
  std::vector<LabelColumn> levels;
  const auto add_level = [&](const std::string& name, bool may_be_empty = false) -> const LabelColumn& {
    levels.push_back(read_labels(table, name, rows));
    if (!may_be_empty) require_filled(origin, levels.back(), sample_rows);
    return levels.back();
  };
  if (options.subject) {
    const LabelColumn& subjects = add_level(*options.subject);
    if (options.visit) check_visits(table, rows, *options.visit, summary, origin, subjects);
    std::vector<double>& weights = grouping.rows.weights;
    counts.case_subjects =
        weigh_subjects(std::span(subjects.of_row).first(counts.cases), subjects.labels.size(), weights);
    counts.control_subjects =
        weigh_subjects(std::span(subjects.of_row).subspan(counts.cases), subjects.labels.size(), weights);
    if (!by_subject || counts.case_subjects + counts.control_subjects == rows.size()) weights.clear();
    grouping.rows.clusters = grouping.rows.roles[RowRole::subject] = subjects.of_row;
    note_outsized_subject(subjects, summary);
    summary.notes.push_back(
        fmt::format("Rows of one {} stay together in folds and resamples; each {} has equal weight.",
                    in_quotes(*options.subject), by_subject ? "subject" : "row"));
  }
  if (options.pair) {
    const LabelColumn& sets = add_level(*options.pair, true);
    grouping.rows.roles[RowRole::pair] = sets.of_row;
    std::vector<Index>& clusters = grouping.rows.clusters;
    clusters.resize(rows.size());
    for (Index i = 0; i < std::ssize(rows); ++i) {
      const Index alone = std::ssize(sets.labels) + (options.subject ? clusters[i] : i);
      clusters[i] = sets.of_row[i] >= 0 ? sets.of_row[i] : alone;
    }
    summary.notes.push_back(fmt::format("The {} in {} stay whole in folds and resamples.",
                                        count_of(sets.labels.size(), "matched set"),
                                        in_quotes(*options.pair)));
  }
  if (options.fold_column) number_folds(add_level(*options.fold_column), grouping);
  for (std::size_t inner = 0; inner < levels.size(); ++inner) {
    for (std::size_t outer = inner + 1; outer < levels.size(); ++outer)
      require_nested(origin, levels[inner], levels[outer], sample_rows);
  }
  return grouping;
}

void keep_copies_together(std::span<const Index> original, Grouping& grouping, DataSummary& summary) {
  std::vector<Index>& clusters = grouping.rows.clusters;
  if (clusters.empty()) clusters = every_row(original.size());
  std::vector<Index> merged_into = every_row(std::ranges::max(clusters) + 1);
  const auto root_of = [&](Index cluster) {
    while (merged_into[cluster] != cluster)
      cluster = merged_into[cluster] = merged_into[merged_into[cluster]];
    return cluster;
  };
  Counts& counts = summary.counts;
  const bool counts_rows = counts.case_subjects + counts.control_subjects == original.size();
  const auto folds = grouping.rows.roles.find(RowRole::fold);
  std::size_t copies = 0;
  for (std::size_t row = 0; row < original.size(); ++row) {
    const Index own = root_of(clusters[row]);
    const Index first = root_of(clusters[original[row]]);
    if (own == first) continue;
    if (folds != grouping.rows.roles.end() && folds->second[row] != folds->second[original[row]]) {
      throw InputError(
          fmt::format("{}: some rows are exact copies of rows in another of the given folds. Remove the "
                      "copies, or add --independent if they are different subjects.",
                      summary.source));
    }
    merged_into[own] = first;
    ++copies;
    if (counts_rows && row < counts.cases) --counts.case_subjects;
    if (counts_rows && static_cast<std::size_t>(original[row]) >= counts.cases) --counts.control_subjects;
  }
  for (Index& cluster : clusters) cluster = root_of(cluster);
  if (copies == 0) return;
  summary.notes.push_back(
      fmt::format("Found {} that chance cannot explain. Copies stay together in folds and resamples, and "
                  "count as one subject. --independent treats them as different subjects.",
                  count_of(copies, "duplicate row")));
}

}  // namespace rocsmith
