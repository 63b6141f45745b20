#include "search/line_search.hpp"

#include <array>
#include <numbers>

#include "search/exact/sweep.hpp"

namespace rocsmith {

LineSearch::LineSearch(const Design& design, const RankObjective& objective, const Execution& execution)
    : design_(design), objective_(objective), execution_(execution), rounding_(design.rounding()) {}

double LineSearch::resolution() { return 10 * same_value; }

Solution LineSearch::around(const Vector& first, const Vector& second, double floor, Direction scale) const {
  return search(first, second, std::array{0, 1, 2, 3}, floor, scale);
}

Solution LineSearch::between(const Vector& first, const Vector& second, double floor) const {
  return search(first, second, std::array{0}, floor, {1, 1});
}

Solution LineSearch::search(const Vector& first, const Vector& second, std::span<const int> quadrants,
                            double floor, Direction scale) const {
  const double largest = std::max(first.cwiseAbs().maxCoeff(), second.cwiseAbs().maxCoeff());
  const Vector u = design_.scores(first / largest);
  const Vector v = design_.scores(second / largest);
  const Plane plane(design_.by_class(view(u)), design_.by_class(view(v)), view(rounding_),
                    objective_.window().value_or(RocWindow{}).mirrored);
  const SweepResult result = sweep(plane, objective_, quadrants, floor, execution_);
  if (result.pieces.empty()) return {.weights = {}, .value = -HUGE_VAL, .evaluations = result.evaluations};
  const OptimalArc arc = widest_arc(result.pieces, scale);
  return {.weights = (arc.middle.u * first + arc.middle.v * second).normalized(),
          .value = result.value,
          .evaluations = result.evaluations,
          .arc_degrees = arc.radians * 180 / std::numbers::pi};
}

}  // namespace rocsmith
