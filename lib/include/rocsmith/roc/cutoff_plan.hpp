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
  /// The confidence with which the specificity is to be assured.
  std::optional<double> assure;

  /// The measures that the rule reads the range of.
  [[nodiscard]] std::vector<Measure> measures() const;
};

struct CutoffPlan {
  CutoffRule rule;
  std::optional<double> assure;
};

void check_prevalence(std::optional<double> prevalence);
CutoffPlan plan_cutoff(const CutoffOptions& options, const Target& target);
std::string describe(const CutoffPlan& plan);

/// One control row at random from each of `count` clusters chosen at random, in order. Throws InputError if
/// that is too few to assure the plan's specificity with `spare` clusters left over.
std::vector<Index> assurance_rows(const CutoffPlan& plan, const Clusters& clusters, Index cases,
                                  std::size_t count, std::size_t spare, RandomStream random);

/// From the scores of independent controls that played no part in making the score.
double assured_threshold(const CutoffPlan& plan, Values controls);

/// Tells how often a threshold set at a specificity falls short of it, and what would assure it. Empty for
/// other rules.
std::string shortfall_note(const CutoffPlan& plan, std::size_t controls);

}  // namespace rocsmith
