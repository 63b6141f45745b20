#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rocsmith {

/// A column that describes a sample's rows, and is not a marker.
struct RowColumn {
  std::string name;
  /// In the sample's order. NaN where the cell is empty.
  std::vector<double> values = {};
  /// If there are any, `values` are places in this list.
  std::vector<std::string> levels = {};
};

/// The columns by which results are broken down.
struct StudyColumns {
  std::vector<RowColumn> subgroups;
  std::optional<RowColumn> site;
  /// For the covariate-adjusted ROC curve.
  std::vector<RowColumn> covariates;

  [[nodiscard]] bool empty() const { return subgroups.empty() && !site && covariates.empty(); }
};

}  // namespace rocsmith
