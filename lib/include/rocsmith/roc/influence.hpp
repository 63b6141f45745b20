#pragma once

#include "rocsmith/core/clusters.hpp"
#include "rocsmith/roc/ranking.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// An estimate, and what each row adds to its error to first order. For the AUC these are DeLong's
/// components.
struct Influence {
  double estimate = 0;
  /// In a Sample's order.
  Vector of_row;
};

Influence influence_on(Measure measure, const OperatingRange& range, const Ranking& ranking);

/// The share of one class that scores above (for cases) or not above (for controls) a fixed threshold.
Influence influence_on_accuracy(const Scores& scores, double threshold, bool of_cases);

/// The covariances of estimates whose influences are the columns of `of_row`. With clusters it is
/// Obuchowski's (1997); without, DeLong's. Needs two clusters with each class.
Matrix covariance_of(const Eigen::Ref<const Matrix>& of_row, Index cases, const Clusters& clusters);
double standard_error(const Vector& of_row, Index cases, const Clusters& clusters);

}  // namespace rocsmith
