#pragma once

#include <optional>
#include <vector>

#include "rocsmith/repeated/study.hpp"
#include "rocsmith/repeated/weights.hpp"

namespace rocsmith {

/// A study yet to be run. Each subject has from 1 to `visits` visits, with equal chances, and the last is a
/// progression visit with probability `incidence`. On some scale the marker is normal: a lasting level of the
/// subject's own, plus noise at each visit, plus a shift at progression.
struct PlanOptions {
  /// Default: matched if `between` is given, and otherwise single.
  std::optional<RepeatedDesign> design = {};
  /// The correlation between two visits of a subject.
  double within = 0;
  /// The correlation between the lasting levels of two partners, or between two markers. Default: 0.
  std::optional<double> between = {};
  double incidence = 0;
  /// One for each series, or one for both. Default: 0.75.
  std::vector<double> aucs = {};
  int visits = 6;
  /// In each group. It sets the standard errors, but not the efficiencies.
  int subjects = 100;
};

/// Large-sample figures for the area or, given two series, the difference.
struct StudyPlan {
  /// With the defaults filled in.
  PlanOptions options;
  VarianceComponents components;
  ByScheme<double> se;
  /// Each scheme's variance over that under optimal weights: the asymptotic relative efficiency.
  ByScheme<double> efficiency_of_optimal;
};

/// By numerical integration: nothing is simulated.
StudyPlan plan_study(const PlanOptions& options);

}  // namespace rocsmith
