#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/repeated/records.hpp"

namespace rocsmith {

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
