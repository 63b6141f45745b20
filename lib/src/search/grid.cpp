#include "search/grid.hpp"

#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numbers>

namespace rocsmith {
namespace {

/// The middle of the longest run of best values around the circle.
int middle_of_best(const std::vector<double>& values) {
  const int size = static_cast<int>(values.size());
  const double best = std::ranges::max(values);
  int longest = 0;
  int middle = 0;
  for (int k = 0, run = 0; k < 2 * size && longest < size; ++k) {
    run = values[k % size] == best ? run + 1 : 0;
    if (run > longest) {
      longest = run;
      middle = (k - run / 2) % size;
    }
  }
  return middle;
}

/// On an axis the other weight is exactly zero, or rounding would break that marker's ties.
Eigen::Vector2d direction_at(double angle) {
  const Eigen::Vector2d direction(std::cos(angle), std::sin(angle));
  return (direction.array().abs() < 1e-12).select(0, direction);
}

}  // namespace

Solution best_on_grid(const Problem& problem, const Metric& metric, const Vector& first, const Vector& second,
                      int points, bool refine) {
  const Design& design = problem.design;
  const Vector u = design.scores(first);
  const Vector v = design.scores(second);
  const Vector whitened_first = metric.whiten(first);
  const Vector whitened_second = metric.whiten(second);
  const auto unit_spread = [&](double angle) -> Eigen::Vector2d {
    const Eigen::Vector2d direction = direction_at(angle);
    return direction / (direction[0] * whitened_first + direction[1] * whitened_second).norm();
  };
  const double bandwidth = problem.bandwidth();
  const auto value_at = [&](double angle) {
    const Eigen::Vector2d mix = unit_spread(angle) / bandwidth;
    const Vector scores = mix[0] * u + mix[1] * v;
    return problem.objective.value(design.by_class(view(scores)));
  };

  const double spacing = 2 * std::numbers::pi / points;
  std::vector<double> values(points);
  problem.execution.for_each(points,
                             [&](std::size_t k) { values[k] = value_at(spacing * static_cast<double>(k)); });
  const int best = middle_of_best(values);
  double angle = spacing * best;
  Solution solution{.weights = {}, .value = values[best], .evaluations = points};
  if (refine) {
    std::uintmax_t steps = 50;
    const auto [tuned, loss] = boost::math::tools::brent_find_minima(
        [&](double g) { return -value_at(g); }, angle - spacing, angle + spacing, 22, steps);
    solution.evaluations += static_cast<std::int64_t>(steps);
    if (-loss > solution.value) {
      angle = tuned;
      solution.value = -loss;
    }
  }
  const Eigen::Vector2d mix = unit_spread(angle);
  solution.weights = mix[0] * first + mix[1] * second;
  return solution;
}

Solution grid_search(const Problem& problem) {
  const Vector sds = problem.design.sds();
  return best_on_grid(problem, Metric(problem.design), Vector::Unit(2, 0) / sds[0],
                      Vector::Unit(2, 1) / sds[1], problem.options.grid_points.value_or(360), false);
}

}  // namespace rocsmith
