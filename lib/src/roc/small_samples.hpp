#pragma once

#include "rocsmith/core/clusters.hpp"
#include "rocsmith/core/estimate.hpp"
#include "rocsmith/roc/curve.hpp"

// Intervals and tests that hold with few subjects, where the normal approximation overstates.
namespace rocsmith {

/// With fewer subjects than this in a class, DeLong's 95% interval misses over 6.5% of the time even on
/// noise.
inline constexpr std::size_t fewest_for_delong = 20;

inline bool has_few_subjects(const Clusters& clusters) {
  return std::min(clusters.with_cases(), clusters.with_controls()) < fewest_for_delong;
}

/// Near 0 or 1, DeLong's variance rests on the few subjects who lie among the other class, and shrinks by
/// luck just when the AUC errs. With under two subjects' worth of them, his interval can miss 40% of the
/// time.
inline bool has_little_overlap(double auc, const Clusters& clusters) {
  const auto fewest = static_cast<double>(std::min(clusters.with_cases(), clusters.with_controls()));
  return fewest * std::min(auc, 1 - auc) < 2;
}

/// Newcombe's score interval, with a continuity correction. Its model of the variance is scaled up where `se`
/// shows more.
Estimate auc_score_interval(double auc, double se, double level, std::size_t cases, std::size_t controls);

/// Mann and Whitney's two-sided test: exact with few subjects, and otherwise normal, corrected for ties. A
/// cluster's rows of one class count once, by their mean rank. `curve` is that of `scores`.
double rank_test(const Scores& scores, const RocCurve& curve, const Clusters& clusters);

/// The difference between two tests' shares of right calls in one class. `gains` is, for each row in a
/// Sample's order, 1 if only the first test is right and -1 if only the second is. McNemar's exact test, and
/// Tango's interval.
Estimate paired_calls(const Scores& gains, bool of_cases, const Clusters& clusters, double level);

}  // namespace rocsmith
