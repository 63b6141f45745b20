#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

// A follow-up study as it is recorded, one row for each visit, and the rules that its rows must obey.

/// Where rows came from, for errors to name.
struct RowOrigin {
  std::string source = "the data";
  /// Empty: the rows are numbered from 1.
  std::vector<std::uint32_t> numbers = {};
  /// What a row is called there: "column", if the file was transposed.
  std::string noun = "row";
  /// Takes the place of `where`, for a caller that knows better.
  std::function<std::string(Index row, const std::string& column)> place = {};

  [[nodiscard]] std::size_t number(Index row) const { return numbers.empty() ? row + 1 : numbers[row]; }
  /// "row 3".
  [[nodiscard]] std::string name(Index row) const { return noun + " " + std::to_string(number(row)); }
  /// "file, row 3, column 'x'".
  [[nodiscard]] std::string where(Index row, const std::string& column) const;
};

/// A column of labels, numbered in order of first appearance. Letter case does not tell labels apart.
struct LabelColumn {
  LabelColumn() = default;
  LabelColumn(std::string column_name, std::size_t rows, const std::function<std::string(Index)>& label_of);

  std::string name;
  /// -1 where the label is empty.
  std::vector<Index> of_row;
  std::vector<std::string> labels;
};

struct NumberColumn {
  std::string name;
  std::vector<double> values = {};
};

struct VisitRecords {
  RowOrigin origin = {};
  LabelColumn subject = {};
  /// Only the order of one subject's visits matters.
  NumberColumn visit = {"visit"};
  /// 1 at the visit where progression is found, and 0 at any other.
  NumberColumn status = {"status"};
  /// One or two. Higher values point to progression, and NaN is a missing value.
  std::vector<NumberColumn> markers = {};
  std::optional<LabelColumn> group = {};
  std::optional<LabelColumn> pair = {};
};

// Each check looks at `rows` only, and throws an InputError that names the subject and the row.

void require_filled(const RowOrigin& origin, const LabelColumn& column, std::span<const Index> rows);

/// All the rows with one `inner` label must have one `outer` label.
void require_nested(const RowOrigin& origin, const LabelColumn& inner, const LabelColumn& outer,
                    std::span<const Index> rows);

/// `rows` by subject and then by visit. Each needs both, and no two may have the same.
std::vector<Index> in_visit_order(const RowOrigin& origin, const LabelColumn& subject,
                                  const NumberColumn& visit, std::span<const Index> rows);

/// The same, with follow-up ending at a subject's one progression visit, if there is one.
std::vector<Index> check_follow_up(const VisitRecords& records, std::span<const Index> rows);

/// There must be two groups, with each subject in one, and no pair may hold two subjects of one group.
/// Returns the groups' numbers, in bytewise order of their labels.
std::array<Index, 2> check_groups(const VisitRecords& records, std::span<const Index> rows);

/// 0, 1, ..., count - 1.
std::vector<Index> every_row(std::size_t count);

enum class RepeatedDesign {
  /// One marker in one group.
  single,
  /// Two markers at the same visits.
  paired,
  /// One marker in two groups. Unmatched groups are the case in which nobody has a partner.
  matched
};

std::string name_of(RepeatedDesign design);
RepeatedDesign repeated_design_named(std::string_view name);

/// One subject's values of one marker.
struct MarkerHistory {
  std::string subject = {};
  std::vector<double> progression_free = {};
  std::optional<double> at_progression = {};

  [[nodiscard]] bool empty() const { return progression_free.empty() && !at_progression; }
};

/// One marker in one group. It has a history for each cluster: an empty one if the cluster has nobody in it.
struct MarkerSeries {
  std::string name = {};
  std::vector<MarkerHistory> histories = {};
};

/// A study by clusters, which are its independent units: subjects, or matched pairs.
struct RepeatedStudy {
  RepeatedDesign design = RepeatedDesign::single;
  /// Differences are the first minus the second.
  std::vector<MarkerSeries> series = {};
  /// A progression visit counts as a case, and any other as a control.
  Counts counts = {};
};

/// Leaves out the rows that lack a marker value, checks the others, and takes the design from the columns.
/// The result does not depend on the order of the rows.
RepeatedStudy make_study(const VisitRecords& records);

}  // namespace rocsmith
