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

}  // namespace

bool subsets_can_win(const RankObjective& objective) {
  const auto window = objective.window();
  return !window || !(window->is_whole() || window->is_point());
}

bool proof_is_quick(const Design& design, const RankObjective& objective) {
  const Index pairs = design.cases() * (design.rows() - design.cases());
  return objective.window() && design.markers() <= most_markers_for_proof &&
         pairs <= (design.markers() == 3 ? 150'000 : 12'000);
}

Solution search_subsets(const Design& design, const RankObjective& objective, Solution best, double budget,
                        const Execution& execution) {
  const Index p = design.markers();
  double bound = -HUGE_VAL;
  for (Index size = subsets_can_win(objective) ? 2 : p; size <= p; ++size) {
    for (unsigned subset = 0; subset < 1U << p; ++subset) {
      if (std::popcount(subset) != size) continue;
      std::vector<Index> markers;
      for (Index j = 0; j < p; ++j) {
        if ((subset >> j & 1U) != 0) markers.push_back(j);
      }
      const Design part = design.with_markers(markers);
      // With a budget of its own, so that a failure leaves the full search no worse off.
      double spare = budget / 4;
      if (size > 2 && hard_cases_rule_out(part, objective, best.value, spare, execution)) continue;
      const Solution found = size == 2 ? LineSearch(part, objective, execution)
                                             .around(Vector::Unit(2, 0), Vector::Unit(2, 1),
                                                     best.value + LineSearch::resolution())
                                       : search_cells(part, objective, best.value, budget, execution);
      best.evaluations += found.evaluations;
      bound = std::max(bound, found.upper_bound.value_or(bound));
      if (found.weights.size() == 0) continue;
      best.value = found.value;
      best.weights = Vector::Zero(p);
      best.weights(std::span(markers)) = found.weights;
    }
  }
  best.stop = bound > best.value + LineSearch::resolution() ? Stop::budget_spent : Stop::proven;
  if (best.stop == Stop::budget_spent) best.upper_bound = bound;
  return best;
}

Solution exact_search(const Problem& problem) {
  const auto& objective = dynamic_cast<const RankObjective&>(problem.objective);
  if (problem.design.markers() == 2) return exact_pair(problem, objective);
  Solution best = global_search(problem);
  if (best.stop == Stop::proven) return best;
  return search_subsets(problem.design, objective, std::move(best),
                        1e6 * problem.options.budget.value_or(default_budget_millions), problem.execution);
}

}  // namespace rocsmith
