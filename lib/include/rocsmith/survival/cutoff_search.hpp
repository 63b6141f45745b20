#pragma once

#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"
#include "rocsmith/survival/kaplan_meier.hpp"

namespace rocsmith {

/// The maximally selected log-rank statistic, referred to its permutation distribution.
struct CutoffSearch {
  /// Each side of a candidate holds at least this share of the subjects.
  static constexpr double least_share = 0.1;
  static constexpr std::size_t permutations = 9999;

  /// The highest marker value on the lower side. Of equally good cut-offs, the lowest.
  double cutoff = 0;
  std::size_t candidates = 0;
  /// The sum of the log-rank scores on one side, in standard deviations of its permutation distribution.
  double statistic = 0;
  /// The chance that the best of the candidates would do as well if the marker told nothing.
  double p = 0;
  /// What the best statistic would then stay below, at the confidence level. It takes the place of 1.96.
  double critical_value = 0;
};

/// `subjects` are in order of time.
CutoffSearch search_cutoff(std::span<const FollowedSubject> subjects, double level,
                           const RandomStream& random, const Execution& execution);

}  // namespace rocsmith
