#include <cmath>

#include "search/metric.hpp"
#include "search/searches.hpp"

namespace rocsmith {

double bandwidth_for(const ObjectiveEntry& entry, const SearchOptions& options, double subjects) {
  if (!entry.has_bandwidth()) return 1;
  // Narrower than the literature's: whoever names an objective wants its maximum. Below the floor, only time
  // is added.
  const double factor = entry.measure == Measure::auc ? 0.6 : 0.25;
  return options.bandwidth.value_or(std::max(0.001, factor * std::pow(subjects, entry.bandwidth_power)));
}

std::string describe(Stop stop) {
  switch (stop) {
    case Stop::proven:
      return "proven optimal";
    case Stop::converged:
      return "converged";
    case Stop::finished:
      return "best found";
    case Stop::budget_spent:
      return "best found within the budget";
    case Stop::evaluation_limit:
      return "did not converge: evaluation limit";
    case Stop::stalled:
      break;
  }
  return "did not converge: stalled";
}

Solution best_single_marker(const Problem& problem) {
  const Design& design = problem.design;
  const Vector spreads = problem.entry.smooth ? clipped_sds(design) : Vector::Ones(design.markers());
  Solution best{.weights = {}, .value = -HUGE_VAL, .evaluations = 2 * design.markers()};
  for (const double sign : {1.0, -1.0}) {
    for (Index j = 0; j < design.markers(); ++j) {
      const double weight = sign / spreads[j];
      const Vector scores = design.values().col(j) * (weight / problem.bandwidth());
      const double value = problem.objective.value(design.by_class(view(scores)));
      if (value <= best.value) continue;
      best.value = value;
      best.weights = weight * Vector::Unit(design.markers(), j);
    }
  }
  return best;
}

Solution solve(const OptimizerEntry& optimizer, const Problem& problem) {
  if (problem.design.markers() > 1 || !problem.entry.scale_free) return optimizer.run(problem);
  Solution solution = best_single_marker(problem);
  solution.stop = Stop::proven;
  return solution;
}

}  // namespace rocsmith
