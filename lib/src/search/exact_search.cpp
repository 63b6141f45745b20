#include <bit>

#include "search/exact/proof.hpp"
#include "search/line_search.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

constexpr double default_budget_millions = 1000;

/// With ties, leaving a marker out can beat every open arc, so the single markers are candidates too.
Solution exact_pair(const Problem& problem, const RankObjective& objective) {
  const Design& design = problem.design;
  Solution single = best_single_marker(problem);
  single.arc_degrees = 0;
  const Direction per_sd{design.scalings()[0].sd, design.scalings()[1].sd};
  Solution best = LineSearch(design, objective, problem.execution)
                      .around(Vector::Unit(2, 0), Vector::Unit(2, 1), single.value, per_sd);
  const std::int64_t evaluations = single.evaluations + best.evaluations;
  if (best.weights.size() == 0) best = std::move(single);
  best.evaluations = evaluations;
  best.stop = Stop::proven;
  return best;
}

/// The global search sets the value to beat; then each subset of the markers is searched for better, smallest
/// first.
Solution exact_with_budget(const Problem& problem, const RankObjective& objective) {
  const Design& design = problem.design;
  const Index p = design.markers();
  Solution best = global_search(problem);
  double budget = 1e6 * problem.options.budget.value_or(default_budget_millions);
  double bound = -HUGE_VAL;
  // A tie in an AUC or a TPF is never better than breaking it one way or the other.
  const auto window = objective.window();
  const bool subsets_can_win = !window || !(window->is_whole() || window->is_point());
  for (Index size = subsets_can_win ? 2 : p; size <= p; ++size) {
    for (unsigned subset = 0; subset < 1U << p; ++subset) {
      if (std::popcount(subset) != size) continue;
      std::vector<Index> markers;
      for (Index j = 0; j < p; ++j) {
        if ((subset >> j & 1U) != 0) markers.push_back(j);
      }
      const Design part = design.with_markers(markers);
      const Solution found = size == 2 ? LineSearch(part, objective, problem.execution)
                                             .around(Vector::Unit(2, 0), Vector::Unit(2, 1),
                                                     best.value + LineSearch::resolution())
                                       : search_cells(part, objective, best.value, budget, problem.execution);
      best.evaluations += found.evaluations;
      bound = std::max(bound, found.upper_bound.value_or(bound));
      if (found.weights.size() == 0) continue;
      best.value = found.value;
      best.weights.setZero();
      best.weights(std::span(markers)) = found.weights;
    }
  }
  best.stop = bound > best.value + LineSearch::resolution() ? Stop::budget_spent : Stop::proven;
  if (best.stop == Stop::budget_spent) best.upper_bound = bound;
  return best;
}

}  // namespace

Solution exact_search(const Problem& problem) {
  const auto& objective = dynamic_cast<const RankObjective&>(problem.objective);
  return problem.design.markers() == 2 ? exact_pair(problem, objective)
                                       : exact_with_budget(problem, objective);
}

}  // namespace rocsmith
