#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

inline constexpr double default_level = 0.95;

/// Checks --level, and fills in its default.
double confidence_level(std::optional<double> given);

/// The normal quantile that a two-sided interval at this level uses.
double critical_value(double level);
double two_sided_p(double z);

/// estimate +- z * se, cut to [least, greatest], with the two-sided test against `null`. An SE of zero gives
/// neither, and says why.
Estimate normal_estimate(double estimate, double se, double level, double null, double least,
                         double greatest);

/// The same by Student's t, for a difference from zero of at most `greatest` either way.
Estimate student_estimate(double estimate, double se, double level, double degrees_of_freedom,
                          double greatest);

/// Wilson's interval for a measure between 0 and `greatest`, as if it were a proportion of as many subjects
/// as its SE implies. With an SE of zero it is the exact bound for `fewest` subjects, and so is never of zero
/// width.
Estimate bounded_estimate(double estimate, double se, double level, double fewest, double greatest = 1);

struct Influence;

/// A sensitivity, or a specificity, with Wilson's interval.
Estimate share_of_calls(const Influence& influence, Index cases, const Clusters& clusters, bool of_cases,
                        double level, double variance_factor = 1);

/// The chance of a chi-squared statistic at least this large.
double chi_squared_p(double statistic, double degrees_of_freedom);

std::vector<double> holm_adjusted(const std::vector<double>& p);
std::vector<double> benjamini_hochberg_adjusted(const std::vector<double>& p);

/// Applies one of those to a family in which some tests could not be made. They still count towards its size.
std::vector<std::optional<double>> adjusted_where_known(
    const std::vector<std::optional<double>>& p, std::vector<double> (*adjust)(const std::vector<double>&));

/// Interpolated between order statistics, as R's default is.
double quantile(std::vector<double> values, double share);

// Intervals and tests that hold with few subjects, where the normal approximation overstates.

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

/// Hanley and McNeil's variance of an AUC, with their two terms averaged, as Newcombe has it.
inline double auc_variance_at(double auc, double cases, double controls) {
  return auc * (1 - auc) * (1 + ((cases + controls) / 2 - 1) * ((1 - auc) / (2 - auc) + auc / (1 + auc))) /
         (cases * controls);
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

// What chance alone would give, for scores without ties. Ties make these p-values larger than they need be.

/// The largest value that the measure can take.
double greatest_value(Measure measure, const OperatingRange& range);

/// Its mean for a useless score.
double chance_value(const RocWindow& window, std::size_t controls);

/// The chance that a useless score reaches `value` or more: exact for a point; for an area, from the beta
/// distribution with the exact mean and variance; for Youden's index, the one-sided Kolmogorov-Smirnov limit.
double p_against_chance(Measure measure, const OperatingRange& range, double value, std::size_t cases,
                        std::size_t controls);

/// With `allowed` of `controls` above the threshold, the chance that its true specificity is below
/// `specificity`.
double chance_of_shortfall(double specificity, std::size_t controls, std::size_t allowed);

/// The fewest controls with which a specificity can be assured with this confidence.
std::size_t controls_to_assure(double specificity, double confidence);

/// The most false positives that still assure it (Tong, Feng and Li 2018). Needs that many controls.
std::size_t assured_false_positives(double specificity, double confidence, std::size_t controls);

}  // namespace rocsmith
