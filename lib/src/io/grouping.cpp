#include "rocsmith/io/grouping.hpp"

#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

/// A column's labels, numbered in order of first appearance.
struct Numbering {
  /// An empty cell is -1 if `may_be_empty`, and otherwise an error.
  Numbering(const Table& table, std::span<const Index> rows, const std::string& name,
            bool may_be_empty = false)
      : column(table.find(name)) {
    std::unordered_map<std::string, Index> numbers;
    for (const Index row : rows) {
      const std::string label = table.columns[column].label(row);
      if (label.empty() && !may_be_empty)
        throw InputError(fmt::format("{}: the cell is empty", table.where(row, column)));
      if (label.empty()) {
        of_row.push_back(-1);
        continue;
      }
      const auto [entry, is_new] = numbers.try_emplace(lower_case(label), std::ssize(labels));
      if (is_new) labels.push_back(label);
      of_row.push_back(entry->second);
    }
  }

  std::size_t column;
  std::vector<Index> of_row;
  std::vector<std::string> labels;
};

/// All the rows of each `inner` group must lie in one `outer` group.
void require_nested(const Table& table, std::span<const Index> rows, const Numbering& inner,
                    const Numbering& outer) {
  std::vector<Index> first_row(inner.labels.size(), -1);
  for (Index i = 0; i < std::ssize(rows); ++i) {
    if (inner.of_row[i] < 0) continue;
    Index& first = first_row[inner.of_row[i]];
    if (first < 0) first = i;
    if (outer.of_row[first] == outer.of_row[i]) continue;
    throw InputError(fmt::format("{}: {} {} has another value here than in row {}",
                                 table.where(rows[i], outer.column), table.columns[inner.column].name,
                                 in_quotes(inner.labels[inner.of_row[i]]), table.row_numbers[rows[first]]));
  }
}

/// Returns the number of subjects.
std::size_t weigh_subjects(std::span<const Index> subject_of_row, std::size_t subjects,
                           std::vector<double>& weights) {
  std::vector<int> rows_of_subject(subjects);
  for (const Index subject : subject_of_row) ++rows_of_subject[subject];
  for (const Index subject : subject_of_row) weights.push_back(1.0 / rows_of_subject[subject]);
  return subjects - std::ranges::count(rows_of_subject, 0);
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

void number_folds(const Numbering& folds, Grouping& grouping) {
  // Shorter labels first puts 2 before 10.
  const auto key = [](const std::string& label) { return std::pair(label.size(), label); };
  grouping.fold_labels = folds.labels;
  std::ranges::sort(grouping.fold_labels, {}, key);
  for (const Index fold : folds.of_row) {
    grouping.folds.push_back(
        static_cast<int>(std::ranges::lower_bound(grouping.fold_labels, key(folds.labels[fold]), {}, key) -
                         grouping.fold_labels.begin()));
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
  std::vector<Numbering> levels;
  if (options.subject) {
    const Numbering& subjects = levels.emplace_back(table, rows, *options.subject);
    std::vector<double>& weights = grouping.rows.weights;
    counts.case_subjects =
        weigh_subjects(std::span(subjects.of_row).first(counts.cases), subjects.labels.size(), weights);
    counts.control_subjects =
        weigh_subjects(std::span(subjects.of_row).subspan(counts.cases), subjects.labels.size(), weights);
    if (!by_subject || counts.case_subjects + counts.control_subjects == rows.size()) weights.clear();
    grouping.rows.clusters = subjects.of_row;
    summary.notes.push_back(
        fmt::format("Rows of one {} stay together in folds and resamples; each {} has equal weight.",
                    in_quotes(*options.subject), by_subject ? "subject" : "row"));
  }
  if (options.pair) {
    const Numbering& sets = levels.emplace_back(table, rows, *options.pair, true);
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
  if (options.fold_column) number_folds(levels.emplace_back(table, rows, *options.fold_column), grouping);
  for (std::size_t inner = 0; inner < levels.size(); ++inner) {
    for (std::size_t outer = inner + 1; outer < levels.size(); ++outer)
      require_nested(table, rows, levels[inner], levels[outer]);
  }
  return grouping;
}

}  // namespace rocsmith
