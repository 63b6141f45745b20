#pragma once

#include "repeated/estimator.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"

namespace rocsmith::repeated {

/// The areas with each cluster, or each part of the clusters, left out in turn.
using Replicates = std::vector<SeriesAreas>;

/// Where there are two series, the place after theirs is the first minus the second.
inline constexpr std::size_t difference_place = 2;

/// Picks one number out of the areas.
struct Statistic {
  std::size_t place;
  double Areas::*area;

  [[nodiscard]] double of(const SeriesAreas& areas) const {
    return place == difference_place ? areas[0].*area - areas[1].*area : areas.at(place).*area;
  }
};

/// For `visit` and `subject` weights, whose ratios do not change when a cluster goes: O(rows log rows).
Replicates without_each_cluster(const Estimator& estimator, const PatternWeights& weights,
                                const RocWindow& window);

struct Refits {
  Replicates subject;
  Replicates optimal;
  /// Optimal minus subject.
  Replicates drift;
};

/// Everything estimated afresh without each of `parts` parts: O(parts * rows). With fewer parts than
/// clusters, the clusters are dealt out at random.
Refits without_each_part(const Estimator& estimator, std::size_t parts, const RocWindow& window,
                         RandomStream random, const Execution& execution);

SeriesAreas drift_of(const OptimalFit& fit);

double jackknife_se(const Replicates& replicates, const Statistic& statistic);

/// From the influence function, which takes the weights as fixed: one for each series, then the difference's.
std::array<double, 3> influence_se(const Estimator& estimator, const PatternWeights& weights);

}  // namespace rocsmith::repeated
