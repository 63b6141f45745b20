#pragma once

#include <vector>

#include "search/landscape.hpp"

namespace rocsmith {

struct Annealing {
  double bandwidth;
  int starts;
  Algorithm algorithm = Algorithm::lbfgs;
  /// How many distinct optima to follow to the end.
  std::size_t finalists = 1;
};

/// Climbs a smooth objective from several starts while the bandwidth shrinks, dropping those that merge or
/// fall behind. Returns the survivors, best first; the first carries the count of all evaluations.
std::vector<LocalOptimum> anneal(const Design& design, const Metric& metric, const Objective& objective,
                                 const Annealing& plan, RandomStream random, const Execution& execution);

/// The discriminant, then random directions ever further from it.
std::vector<Vector> starting_directions(const Design& design, const Metric& metric, int count,
                                        RandomStream random);

}  // namespace rocsmith
