#pragma once

#include <vector>

#include "rocsmith/roc/scores.hpp"

namespace rocsmith {

/// Absorbs the rounding in products such as (1 - 0.9) * 10, which on paper allows one false positive.
inline double with_slack(double mass) { return mass + 1e-9 + mass * 1e-13; }

/// The empirical ROC curve: the origin, then one point for each distinct score, from the highest down.
class RocCurve {
 public:
  struct Point {
    /// Rows scoring this or more are positive. Infinite at the origin.
    double score;
    double true_positives;
    double false_positives;
  };

  explicit RocCurve(const Scores& scores);

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  [[nodiscard]] double cases() const { return points_.back().true_positives; }
  [[nodiscard]] double controls() const { return points_.back().false_positives; }

  /// The area under the polygon between two counts of false positives, in case-control pairs.
  [[nodiscard]] double pairs_between(double from, double to) const;
  /// The last point whose false-positive fraction is at most `fpf`.
  [[nodiscard]] std::size_t point_at_fpf(double fpf) const;
  /// The first point whose true-positive fraction is at least `sensitivity`.
  [[nodiscard]] std::size_t point_at_sensitivity(double sensitivity) const;
  /// Sensitivity + specificity - 1.
  [[nodiscard]] double youden_at(std::size_t point) const;
  /// The threshold that gives this point when rows *above* it are positive. It lies midway between two
  /// scores, so that another program's rounding makes the same calls.
  [[nodiscard]] double threshold_at(std::size_t point) const;

 private:
  std::vector<Point> points_;
};

}  // namespace rocsmith
