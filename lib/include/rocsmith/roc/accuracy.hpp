#pragma once

#include <optional>

#include "rocsmith/core/clusters.hpp"
#include "rocsmith/core/estimate.hpp"
#include "rocsmith/roc/scores.hpp"

namespace rocsmith {

/// How well one threshold calls the rows.
struct Accuracy {
  std::size_t true_positives = 0;
  std::size_t false_negatives = 0;
  std::size_t false_positives = 0;
  std::size_t true_negatives = 0;
  Estimate sensitivity;
  Estimate specificity;
  Estimate positive_ratio;
  Estimate negative_ratio;
  /// A case-control sample's own mix says nothing about these, so they need a stated prevalence.
  std::optional<Estimate> positive_value;
  std::optional<Estimate> negative_value;
};

/// Rows above the threshold are positive. `variance_factor` widens the intervals.
Accuracy accuracy_at(const Scores& scores, double threshold, const Clusters& clusters, double level,
                     std::optional<double> prevalence, double variance_factor = 1);

}  // namespace rocsmith
