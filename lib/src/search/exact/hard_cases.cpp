#include "search/exact/proof.hpp"

#include <numeric>

#include "search/landscape.hpp"

namespace rocsmith {

bool hard_cases_rule_out(const Design& design, const RankObjective& objective, double floor, double& budget,
                         const Execution& execution) {
  const std::optional<RocWindow> window = objective.window();
  if (!window) return false;
  // In a mirrored window it is the controls that earn credit, and the high ones that are hard.
  const Index first = window->mirrored ? design.cases() : 0;
  const Index count = window->mirrored ? design.rows() - design.cases() : design.cases();
  const auto mass_of = [&](const Design& rows) {
    const Scores classes = rows.by_class(column(rows.values(), 0));
    return (window->mirrored ? classes.controls : classes.cases).mass();
  };
  const double perfect = window->is_point() ? 1 : window->to - window->from;
  const double shortfall = std::clamp(1 - floor / perfect, 0.0, 1.0);
  const auto step = static_cast<Index>(3 * shortfall * static_cast<double>(count)) + 8;
  if (3 * step > count) return false;

  const Metric metric(design);
  Vector scores = design.scores(metric.to_weights(discriminant_direction(design, metric)));
  std::vector<Index> rows(design.rows());
  std::iota(rows.begin(), rows.end(), 0);
  const auto earners = rows.begin() + first;
  // Each round adds those that do worst where the last round's bound was beaten.
  for (Index chosen = step; 3 * chosen <= count; chosen += step) {
    std::partial_sort(earners + chosen - step, earners + chosen, earners + count, [&](Index a, Index b) {
      return window->mirrored ? scores[a] > scores[b] : scores[a] < scores[b];
    });
    std::vector<Index> kept(rows.begin(), earners + chosen);
    kept.insert(kept.end(), earners + count, rows.end());
    const Design part = design.with_rows(kept);
    const double own_floor = perfect - (perfect - floor) * mass_of(design) / mass_of(part);
    const Solution found = search_cells(part, objective, own_floor, budget, execution);
    if (found.weights.size() == 0) return !found.upper_bound;
    scores = design.scores(found.weights);
    if (objective.value(design.by_class(view(scores))) > floor) return false;
  }
  return false;
}

}  // namespace rocsmith
