#include "search/grid.hpp"
#include "search/line_search.hpp"

namespace rocsmith {

Solution sequential_search(const Problem& problem) {
  const Design& design = problem.design;
  const Index p = design.markers();
  const auto* ranked = dynamic_cast<const RankObjective*>(&problem.objective);
  const std::optional<LineSearch> exact =
      ranked != nullptr ? std::optional(LineSearch(design, *ranked, problem.execution)) : std::nullopt;
  const std::optional<Metric> metric = exact ? std::nullopt : std::optional(Metric(design));

  Solution current = best_single_marker(problem);
  const auto with_marker = [&](Index marker) {
    const Vector axis = Vector::Unit(p, marker);
    if (exact) return exact->around(current.weights, axis, current.value + exact->resolution());
    return best_on_grid(problem, *metric, current.weights, axis, problem.options.grid_points.value_or(36),
                        true);
  };

  Index first = 0;
  current.weights.cwiseAbs().maxCoeff(&first);
  std::vector<PathStep> path{{first, current.value}};
  std::vector<Index> left;
  for (Index j = 0; j < p; ++j) {
    if (j != first) left.push_back(j);
  }
  std::int64_t evaluations = current.evaluations;
  while (!left.empty()) {
    problem.execution.report("adding markers", path.size(), p);
    std::vector<Solution> trials(left.size());
    problem.execution.for_each(left.size(), [&](std::size_t k) { trials[k] = with_marker(left[k]); });
    for (const Solution& trial : trials) evaluations += trial.evaluations;
    const auto best = std::ranges::max_element(trials, {}, &Solution::value);
    if (best->value <= current.value + (exact ? 0 : 1e-7)) break;
    current = Solution{best->weights, best->value};
    const auto added = left.begin() + (best - trials.begin());
    path.push_back({*added, current.value});
    left.erase(added);
  }
  current.path = std::move(path);
  current.evaluations = evaluations;
  return current;
}

}  // namespace rocsmith
