#pragma once

#include <cstdint>
#include <vector>

#include "rocsmith/core/sample.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// Both classes from the highest score down, each row knowing where it stands in the other class. It is
/// sorted once, and then serves any weighting of the rows.
struct Ranking {
  struct Member {
    /// In a Sample's order.
    std::uint32_t row;
    /// How many rows of the other class score higher, and how many score at least as high.
    std::uint32_t others_above;
    std::uint32_t others_not_below;
  };

  explicit Ranking(const Scores& scores);

  /// The ranking of MirroredScores, with the rows numbered as here.
  [[nodiscard]] Ranking mirrored() const;

  std::vector<Member> cases;
  std::vector<Member> controls;
  /// By row. Empty if all are 1.
  std::vector<double> weights;

 private:
  Ranking() = default;
};

/// The weight of the first 0, 1, 2, ... members.
std::vector<double> running_weights(const std::vector<Ranking::Member>& members, Values weights);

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
