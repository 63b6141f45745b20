#pragma once

#include <array>

#include "rocsmith/survival/kaplan_meier.hpp"

// Comparing the hazards on the two sides of a cut-off. Index 0 is at or below it, and 1 is above.
namespace rocsmith {

/// Those at risk at a time when there was an event.
struct RiskSet {
  std::array<double, 2> at_risk = {};
  std::array<double, 2> events = {};
};

/// `subjects` are in order of time.
std::vector<RiskSet> risk_sets(std::span<const FollowedSubject> subjects, double cutoff);

struct LogRank {
  std::array<double, 2> observed = {};
  std::array<double, 2> expected = {};
  /// On one degree of freedom. Empty if no event could have fallen on the other side.
  std::optional<double> chi_square = {};
  std::optional<double> p = {};
};

LogRank log_rank_test(std::span<const RiskSet> sets);

/// The logarithm of the hazard ratio, above against at or below, with its standard error.
struct CoxEstimate {
  double log_ratio = 0;
  double se = 0;
};

/// By Cox's partial likelihood with Efron's rule for ties. Empty if its maximum is at 0 or at infinity.
std::optional<CoxEstimate> cox_estimate(std::span<const RiskSet> sets);

}  // namespace rocsmith
