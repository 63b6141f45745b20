#include <numeric>

#include "search/line_search.hpp"
#include "search/panel.hpp"
#include "search/searches.hpp"

namespace rocsmith {

Solution add_markers(const Problem& problem, Index most) {
  const Design& design = problem.design;
  const Index p = design.markers();
  const auto* ranked = dynamic_cast<const RankObjective*>(&problem.objective);
  const std::optional<LineSearch> exact =
      ranked != nullptr ? std::optional(LineSearch(design, *ranked, problem.execution)) : std::nullopt;
  const std::optional<Metric> metric = exact ? std::nullopt : std::optional(Metric(design));

  std::vector<Index> left(p);
  std::iota(left.begin(), left.end(), 0);
  // The markers that must be kept come first, and are the only candidates while any remain.
  auto kept = static_cast<std::size_t>(
      std::stable_partition(left.begin(), left.end(), [&](Index j) { return design.scalings()[j].kept; }) -
      left.begin());
  Solution current{.weights = {}, .value = -HUGE_VAL};
  const auto with_marker = [&](Index marker) {
    const Vector axis = Vector::Unit(p, marker);
    Solution trial;
    if (current.weights.size() == 0) {
      trial = on_markers(design, std::array{marker},
                         [&](const Design& alone) { return best_single_marker(problem.on(alone)); });
    } else if (exact) {
      trial = exact->around(current.weights, axis, current.value + LineSearch::resolution());
    } else {
      trial = best_on_grid(problem, *metric, current.weights, axis, problem.options.grid_points.value_or(36),
                           true);
    }
    if (trial.weights.size() > 0 && trial.weights[marker] * design.scalings()[marker].sign < 0)
      trial.value = -HUGE_VAL;
    return trial;
  };

  std::vector<PathStep> path;
  std::int64_t evaluations = 0;
  while (!left.empty() && std::ssize(path) < most) {
    problem.execution.report("adding markers", path.size(), most);
    std::vector<Solution> trials(kept > 0 ? kept : left.size());
    problem.execution.for_each(trials.size(), [&](std::size_t k) { trials[k] = with_marker(left[k]); });
    for (const Solution& trial : trials) evaluations += trial.evaluations;
    // Of markers that do equally well the first is taken, so that rounding does not choose.
    const double greatest = std::ranges::max(trials, {}, &Solution::value).value;
    const auto best = std::ranges::find_if(
        trials, [&](const Solution& trial) { return trial.value >= greatest - LineSearch::resolution(); });
    const bool gains = best->value > current.value + (exact ? 0 : 1e-7);
    if (!gains && kept == 0) break;
    if (gains) current = Solution{best->weights, best->value};
    const auto added = left.begin() + (best - trials.begin());
    path.push_back({*added, current.value});
    left.erase(added);
    if (kept > 0) --kept;
  }
  if (current.weights.size() == 0) current.weights = Vector::Zero(p);
  current.path = std::move(path);
  current.evaluations = evaluations;
  return current;
}

Solution sequential_search(const Problem& problem) { return add_markers(problem, problem.design.markers()); }

}  // namespace rocsmith
