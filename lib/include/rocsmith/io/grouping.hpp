#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/io/table.hpp"

namespace rocsmith {

/// The columns that say which rows belong together.
struct GroupingOptions {
  std::optional<std::string> subject;
  /// A matched set or pair.
  std::optional<std::string> pair;
  /// With it, the rows are the visits of a follow-up study.
  std::optional<std::string> visit;
  /// "subject": each subject's rows of a class weigh 1 together. "visit": each row weighs 1.
  std::optional<std::string> weights;
  std::optional<std::string> fold_column;
  /// The rows are from different subjects, though an id or a whole row may repeat.
  bool independent = false;

  /// Those that hold labels, to be read as typed.
  [[nodiscard]] std::vector<std::string> label_columns() const;
  [[nodiscard]] std::vector<std::string> columns() const;
};

struct Grouping {
  RowFacts rows;
  /// The names of the user's own folds, in the order of their numbers; or empty.
  std::vector<std::string> fold_labels;
};

/// `rows` are the table's rows that make up the sample, its `summary.counts.cases` cases first. Fills in the
/// summary's counts of subjects.
Grouping read_grouping(const Table& table, std::span<const Index> rows, const GroupingOptions& options,
                       DataSummary& summary);

/// Puts each row in one cluster with `original` of it, and counts them as one subject.
void keep_copies_together(std::span<const Index> original, Grouping& grouping, DataSummary& summary);

}  // namespace rocsmith
