#pragma once

#include <vector>

#include "search/landscape.hpp"

namespace rocsmith {

struct Annealing {
  double bandwidth;
  int starts;
  Algorithm algorithm = Algorithm::lbfgs;
  /// With many rows the objective has a single peak, so the steps between the first bandwidth and the last
  /// are skipped.
  bool smooth_when_large = false;
  /// Cuts each climb short, where the result is only a start for something else.
  std::optional<int> most_evaluations = {};
  /// How many bandwidths from the leader a new start lies.
  double jump = 8;
};

/// Climbs a smooth objective from several starts while the bandwidth shrinks, dropping those that merge or
/// fall behind.
LocalOptimum anneal(const Design& design, const Metric& metric, const Objective& objective,
                    const Annealing& plan, RandomStream random, const Execution& execution);

/// For two markers, whose directions can be scanned: the best `plan.starts` are followed down to the scale of
/// the bandwidth, and climbed from there.
LocalOptimum climb_circle(const Design& design, const Metric& metric, const Objective& objective,
                          const Annealing& plan, const Execution& execution);

/// As `anneal`, for a smooth objective less the problem's ridge and lasso penalties.
Solution climb_penalised(const Problem& problem, const Metric& metric, int starts, Algorithm algorithm);

/// From a wide bandwidth down to `last`.
std::vector<double> bandwidth_steps(double last);

/// The best few by value, leaving out any whose `point` is within `apart` of a better one.
template <class Optimum>
std::vector<Optimum> distinct_best(std::vector<Optimum> optima, Vector Optimum::*point, std::size_t most,
                                   double apart) {
  std::ranges::stable_sort(optima, std::greater<>(), &Optimum::value);
  std::vector<Optimum> kept;
  for (Optimum& optimum : optima) {
    const auto near = [&](const Optimum& better) { return (better.*point - optimum.*point).norm() < apart; };
    if (kept.size() < most && std::ranges::none_of(kept, near)) kept.push_back(std::move(optimum));
  }
  return kept;
}

/// The discriminant, then random directions ever further from it.
std::vector<Vector> starting_directions(const Design& design, const Metric& metric, int count,
                                        RandomStream random);

}  // namespace rocsmith
