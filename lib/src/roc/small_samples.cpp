#include "roc/intervals.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "kernels/order.hpp"

namespace rocsmith {
namespace {

/// The last value from `inside` towards `outside` that is not rejected.
template <class Rejects>
double limit_between(double inside, double outside, Rejects rejects) {
  if (!rejects(outside)) return outside;
  for (int step = 0; step < 50; ++step) {
    const double middle = std::midpoint(inside, outside);
    (rejects(middle) ? outside : inside) = middle;
  }
  return inside;
}

/// For 0, 1, ... up to half of the case-control pairs, the chance that at most so many are in the wrong
/// order, if no score is tied.
std::vector<double> mann_whitney_tails(std::size_t fewer, std::size_t more) {
  // The numbers of orderings are the coefficients of a Gaussian binomial, which is built one factor at a
  // time.
  const std::size_t last = (fewer * more + 1) / 2;
  std::vector<double> counts(last + 1);
  counts[0] = 1;
  double orderings = 1;
  for (std::size_t i = 1; i <= fewer; ++i) {
    for (std::size_t u = i; u <= last; ++u) counts[u] += counts[u - i];
    for (std::size_t u = last; u >= more + i; --u) counts[u] -= counts[u - more - i];
    orderings = orderings * static_cast<double>(more + i) / static_cast<double>(i);
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  for (double& count : counts) count /= orderings;
  return counts;
}

double exact_rank_test(double wrong_pairs, std::size_t fewer, std::size_t more) {
  // Past this size of the larger class, the distribution of the share of pairs hardly changes.
  const std::size_t counted = std::min<std::size_t>(more, 5000);
  const double wrong =
      std::ceil(wrong_pairs * static_cast<double>(counted) / static_cast<double>(more) - 1e-6);
  // Thousands of markers usually have the same class sizes.
  thread_local std::pair<std::size_t, std::size_t> sizes;
  thread_local std::vector<double> tails;
  if (sizes != std::pair(fewer, counted)) {
    tails = mann_whitney_tails(fewer, counted);
    sizes = {fewer, counted};
  }
  return std::min(1.0, 2 * tails.at(static_cast<std::size_t>(std::max(wrong, 0.0))));
}

double rank_test_of_rows(const RocCurve& curve) {
  const double pairs = curve.cases() * curve.controls();
  const double right = curve.pairs_between(0, curve.controls());
  const auto fewer = static_cast<std::size_t>(std::min(curve.cases(), curve.controls()));
  const auto more = static_cast<std::size_t>(std::max(curve.cases(), curve.controls()));
  if (fewer < fewest_for_delong) return exact_rank_test(std::min(right, pairs - right), fewer, more);
  const std::vector<RocCurve::Point>& points = curve.points();
  const double rows = curve.cases() + curve.controls();
  double untied = 0;  // (rows^3 - the sum of each tie's cube) / 3.
  for (std::size_t k = 1; k < points.size(); ++k) {
    const double before = points[k - 1].true_positives + points[k - 1].false_positives;
    const double after = points[k].true_positives + points[k].false_positives;
    untied += before * after * (after - before);
  }
  return untied > 0 ? two_sided_p((right / pairs - 0.5) / std::sqrt(untied / (4 * pairs * rows * (rows - 1))))
                    : 1;
}

/// Twice the mean rank of each cluster's cases, and the same of its controls.
std::array<std::vector<double>, 2> mean_ranks(const Scores& scores, const Clusters& clusters) {
  std::vector<double> sorted(scores.cases.values.begin(), scores.cases.values.end());
  sorted.insert(sorted.end(), scores.controls.values.begin(), scores.controls.values.end());
  kernels::sort_ascending(sorted);
  std::array<std::vector<double>, 2> means;
  for (const std::size_t k : {0, 1}) {
    const Values values = (k == 0 ? scores.cases : scores.controls).values;
    std::vector<std::array<double, 2>> sums(clusters.count());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), values[i]);
      auto& [ranks, rows] = sums[clusters.of_row(k * scores.cases.size() + i)];
      ranks += static_cast<double>((first - sorted.begin()) + (end - sorted.begin()));
      ++rows;
    }
    for (const auto& [ranks, rows] : sums) {
      if (rows > 0) means.at(k).push_back(ranks / rows);
    }
  }
  return means;
}

double sign_test(double gained, double lost) {
  const double fewer = std::min(gained, lost);
  return gained == lost ? 1 : std::min(1.0, 2 * boost::math::ibeta(gained + lost - fewer, fewer + 1, 0.5));
}

}  // namespace

Estimate auc_score_interval(double auc, double se, double level, std::size_t cases, std::size_t controls) {
  const auto pairs = static_cast<double>(cases) * static_cast<double>(controls);
  const auto variance_at = [&](double area) {
    return auc_variance_at(area, static_cast<double>(cases), static_cast<double>(controls));
  };
  const double z = critical_value(level) * std::sqrt(std::max(1.0, se * se / variance_at(auc)));
  const auto rejects = [&](double area) {
    return std::abs(auc - area) - 0.5 / pairs > z * std::sqrt(variance_at(area));
  };
  return {auc, se, limit_between(auc, 0, rejects), limit_between(auc, 1, rejects)};
}

double rank_test(const Scores& scores, const RocCurve& curve, const Clusters& clusters) {
  if (clusters.count() == clusters.rows() && !scores.weighted()) return rank_test_of_rows(curve);
  const auto [cases, controls] = mean_ranks(scores, clusters);
  const double p = rank_test_of_rows(RocCurve({{cases}, {controls}}));
  // If every cluster has both classes, no result is rarer than all of them pointing one way.
  const bool all_paired = cases.size() == clusters.count() && controls.size() == clusters.count();
  return all_paired ? std::max(p, std::exp2(1 - static_cast<double>(clusters.count()))) : p;
}

Estimate paired_calls(const Scores& gains, bool of_cases, const Clusters& clusters, double level) {
  const ClassScores& members = of_cases ? gains.cases : gains.controls;
  const std::size_t first_row = of_cases ? 0 : gains.cases.size();
  double gained = 0;
  double lost = 0;
  std::vector<std::array<double, 2>> sums(clusters.count());  // Each cluster's net gain, and its weight.
  const double mass = members.mass();
  for (std::size_t i = 0; i < members.size(); ++i) {
    const double share = weight_at(members.weights, i) / mass;
    (members.values[i] > 0 ? gained : lost) += share * std::abs(members.values[i]);
    sums[clusters.of_row(first_row + i)][0] += share * members.values[i];
    sums[clusters.of_row(first_row + i)][1] += share;
  }
  const double estimate = gained - lost;
  double variance = 0;
  std::array<double, 2> clusters_by_sign{};
  for (const auto& [net, share] : sums) {
    variance += std::pow(net - share * estimate, 2);
    if (std::abs(net) > 1e-12) ++clusters_by_sign.at(net > 0 ? 0 : 1);
  }
  // As many independent subjects as would give that variance. With one row each, it is their number.
  const auto count = static_cast<double>(of_cases ? clusters.with_cases() : clusters.with_controls());
  const double subjects =
      variance > 1e-20 ? std::min(count, (gained + lost - estimate * estimate) / variance) : count;

  const double z = critical_value(level);
  const auto rejects = [&](double difference) {
    // The share of losses that is most likely if this is the true difference.
    const double linear = gained + lost - (2 - gained + lost) * difference;
    const double loss =
        (linear + std::sqrt(std::max(0.0, linear * linear + 8 * lost * difference * (1 - difference)))) / 4;
    return subjects * std::pow(estimate - difference, 2) > z * z * (2 * loss + difference * (1 - difference));
  };
  return {
      estimate,
      variance > 1e-20 && count > 1 ? std::optional(std::sqrt(variance * count / (count - 1))) : std::nullopt,
      limit_between(estimate, -1, rejects), limit_between(estimate, 1, rejects),
      sign_test(clusters_by_sign[0], clusters_by_sign[1])};
}

}  // namespace rocsmith
