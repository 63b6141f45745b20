#include "rocsmith/survival/prognosis.hpp"

#include <algorithm>
#include <boost/math/tools/roots.hpp>
#include <cmath>

namespace rocsmith {
namespace {

/// The first derivative of the log partial likelihood, and the second.
std::pair<double, double> slope_and_curvature(std::span<const RiskSet> sets, double log_ratio) {
  const double ratio = std::exp(log_ratio);
  double slope = 0;
  double curvature = 0;
  for (const auto& [at_risk, events] : sets) {
    const double tied = events[0] + events[1];
    slope += events[1];
    for (int earlier = 0; earlier < tied; ++earlier) {
      // Efron: each of the tied events has, on average, this share of the others gone before it.
      const double gone = earlier / tied;
      const double above = ratio * (at_risk[1] - gone * events[1]);
      const double share = above / (above + at_risk[0] - gone * events[0]);
      slope -= share;
      curvature -= share * (1 - share);
    }
  }
  return {slope, curvature};
}

}  // namespace

std::vector<RiskSet> risk_sets(std::span<const FollowedSubject> subjects, double cutoff) {
  std::vector<RiskSet> sets;
  RiskSet set;
  for (std::size_t i = subjects.size(); i-- > 0;) {
    const std::size_t side = subjects[i].marker > cutoff ? 1 : 0;
    ++set.at_risk.at(side);
    set.events.at(side) += subjects[i].event ? 1 : 0;
    if (i > 0 && subjects[i - 1].time == subjects[i].time) continue;
    if (set.events[0] + set.events[1] > 0) sets.push_back(set);
    set.events = {};
  }
  return sets;
}

LogRank log_rank_test(std::span<const RiskSet> sets) {
  LogRank test;
  double variance = 0;
  for (const auto& [at_risk, events] : sets) {
    const double all = at_risk[0] + at_risk[1];
    const double tied = events[0] + events[1];
    for (std::size_t side = 0; side < 2; ++side) {
      test.observed.at(side) += events.at(side);
      test.expected.at(side) += tied * at_risk.at(side) / all;
    }
    if (all > 1) variance += tied * at_risk[0] * at_risk[1] * (all - tied) / (all * all * (all - 1));
  }
  if (variance > 0) {
    const double chi_square = std::pow(test.observed[1] - test.expected[1], 2) / variance;
    test.chi_square = chi_square;
    test.p = std::erfc(std::sqrt(chi_square / 2));
  }
  return test;
}

std::optional<CoxEstimate> cox_estimate(std::span<const RiskSet> sets) {
  // The maximum is finite just when each side has an event while the other still has someone at risk.
  for (std::size_t side = 0; side < 2; ++side) {
    if (std::ranges::none_of(sets, [&](const RiskSet& set) {
          return set.events.at(side) > 0 && set.at_risk.at(1 - side) > 0;
        }))
      return std::nullopt;
  }
  constexpr double widest = 60;  // A finite ratio is within the square of the number of subjects.
  constexpr int bits = 40;
  const double log_ratio = boost::math::tools::newton_raphson_iterate(
      [&](double guess) { return slope_and_curvature(sets, guess); }, 0.0, -widest, widest, bits);
  return CoxEstimate{log_ratio, 1 / std::sqrt(-slope_and_curvature(sets, log_ratio).second)};
}

}  // namespace rocsmith
