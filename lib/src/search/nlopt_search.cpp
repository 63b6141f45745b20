#include "search/annealing.hpp"
#include "search/likelihood/logistic_regression.hpp"

namespace rocsmith {
namespace {

Solution climb_smooth(const Problem& problem, Algorithm algorithm) {
  const Metric metric(problem.design);
  // The AUC averages over all pairs, and rarely has a second peak.
  const bool whole_curve = problem.entry.measure == Measure::auc;
  const int starts = problem.options.starts.value_or(whole_curve ? 3 : 9);
  const bool penalised = problem.options.ridge > 0 || problem.options.lasso > 0;
  if (penalised && algorithm < Algorithm::nelder_mead)
    return climb_penalised(problem, metric, starts, algorithm);
  const LocalOptimum best =
      anneal(problem.design, metric, problem.objective, {problem.bandwidth(), starts, algorithm, whole_curve},
             problem.random, problem.execution);
  return {metric.to_weights(best.point), best.value, best.stop, best.evaluations};
}

Solution climb_steps(const Problem& problem, Algorithm algorithm) {
  const Design& design = problem.design;
  const Metric metric(design);
  const std::vector<Vector> starts =
      starting_directions(design, metric, problem.options.starts.value_or(9), problem.random);
  std::vector<LocalOptimum> optima(starts.size());
  problem.execution.for_each(starts.size(), [&](std::size_t k) {
    const LocalLimits limits{algorithm, 1e-8, 0.5, static_cast<int>(500 * design.markers())};
    optima[k] = Landscape(design, metric, problem.objective, problem.execution).climb(starts[k], 1, limits);
  });
  const LocalOptimum& best = *std::ranges::max_element(optima, {}, &LocalOptimum::value);
  // On a step function, standing still does not show that a point is even a local optimum.
  Solution solution{metric.to_weights(best.point), best.value,
                    is_failure(best.stop) ? best.stop : Stop::finished};
  for (const LocalOptimum& optimum : optima) solution.evaluations += optimum.evaluations;
  return solution;
}

Solution climb_likelihood(const Problem& problem, Algorithm algorithm) {
  const Design& design = problem.design;
  if (problem.entry.is_logistic) {
    // Only Newton's steps reveal separation, where any other method would stop at an arbitrary point.
    Solution checked = fit_logistic(design, problem.execution);
    checked.by_newton = checked.separation != Separation::none || !checked.unused.empty();
    if (checked.by_newton) return checked;
  }
  const Index p = design.markers();
  const Metric metric(design);
  ScoreFunction function(design, problem.objective, problem.execution);
  const auto with_intercept = [&](const Vector& point, Vector* gradient) {
    Vector slopes;
    double by_intercept = 0;
    const double value = function(metric.to_weights(point.head(p)), point[p],
                                  gradient != nullptr ? &slopes : nullptr, &by_intercept);
    if (gradient != nullptr)
      *gradient = (Vector(p + 1) << metric.whiten_gradient(slopes), by_intercept).finished();
    return value;
  };
  const LocalOptimum best =
      maximise(with_intercept, Vector::Zero(p + 1), {algorithm, 1e-15, 1, static_cast<int>(2000 * (p + 1))});
  return {metric.to_weights(best.point.head(p)), best.value, best.stop, best.evaluations, best.point[p]};
}

}  // namespace

Solution nlopt_search(const Problem& problem, Algorithm algorithm) {
  if (!problem.entry.scale_free) return climb_likelihood(problem, algorithm);
  const std::optional<Design> canonical = problem.design.canonical();
  const Problem steady = problem.on(canonical ? *canonical : problem.design);
  return problem.entry.smooth ? climb_smooth(steady, algorithm) : climb_steps(steady, algorithm);
}

}  // namespace rocsmith
