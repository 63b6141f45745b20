#pragma once

#include <optional>
#include <string>

#include "rocsmith/core/clusters.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {

struct CutoffOptions {
  /// Default: the target's own operating point, or Youden's index for a plain AUC.
  std::optional<std::string> rule;
  /// How many false positives are as bad as one missed case. Needs `prevalence`.
  std::optional<double> cost;
  std::optional<double> prevalence;
  /// The confidence with which the rule's specificity or sensitivity is to be assured.
  std::optional<double> assure;

  [[nodiscard]] bool weighs_costs() const {
    return cost || (rule && cutoff_named(*rule) == CutoffRule::Kind::cost);
  }
  /// The measures that the rule reads the range of.
  [[nodiscard]] std::vector<Measure> measures() const;
};

struct CutoffPlan {
  CutoffRule rule;
  std::optional<double> assure;

  /// A sensitivity is assured on cases, and a specificity on controls.
  [[nodiscard]] bool rests_on_cases() const { return rule.kind == CutoffRule::Kind::sensitivity; }
  [[nodiscard]] const char* class_name() const { return rests_on_cases() ? "case" : "control"; }
  [[nodiscard]] std::size_t subjects_in(const Clusters& clusters) const {
    return rests_on_cases() ? clusters.with_cases() : clusters.with_controls();
  }
};

void check_prevalence(std::optional<double> prevalence);
CutoffPlan plan_cutoff(const CutoffOptions& options, const Target& target);
std::string describe(const CutoffPlan& plan);

/// One row of the plan's class, at random, from each of `count` clusters chosen at random, in order. Throws
/// InputError if that is too few to assure the plan with `spare` clusters left over.
std::vector<Index> assurance_rows(const CutoffPlan& plan, const Clusters& clusters, Index cases,
                                  std::size_t count, std::size_t spare, RandomStream random);

/// From the scores of such rows, which must have played no part in making the score.
double assured_threshold(const CutoffPlan& plan, Values scores);

/// Tells how often a threshold set at a specificity or a sensitivity falls short of it, and what would assure
/// it. Empty for other rules.
std::string shortfall_note(const CutoffPlan& plan, const Clusters& clusters);

}  // namespace rocsmith
