#include "search/searches.hpp"

#include <fmt/format.h>

#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numbers>

#include "rocsmith/core/errors.hpp"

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

/// Adds the points of a sphere that lie about `spacing` apart, as circles of latitude on which the first
/// coordinate is fixed. `point` holds the coordinates before `place`, and `radius` is what they leave.
// NOLINTNEXTLINE(misc-no-recursion): once for each of at most four markers.
void add_directions(std::vector<Vector>& directions, Vector& point, Index place, double radius,
                    double spacing) {
  const bool is_circle = place == point.size() - 2;
  // An even number of steps includes the equator, where this marker has no weight.
  const auto steps = 2 * static_cast<int>(std::ceil(radius * std::numbers::pi / spacing / 2 - 1e-9));
  for (int step = 0; step < (is_circle ? std::max(1, 2 * steps) : steps + 1); ++step) {
    const Eigen::Vector2d next = radius * direction_at(std::numbers::pi * step / std::max(steps, 1));
    point.segment(place, 2) = next;
    if (is_circle) {
      directions.push_back(point);
    } else {
      add_directions(directions, point, place + 1, next[1], spacing);
    }
  }
}

Solution best_on_sphere(const Problem& problem) {
  constexpr double most_directions = 2e6;
  const Design& design = problem.design;
  const bool has_three = design.markers() == 3;
  const double points = problem.options.grid_points.value_or(has_three ? 360 : 72);
  const double count = (has_three ? 1 : points / 4) * points * points / std::numbers::pi;
  if (count > most_directions) {
    throw InputError(
        fmt::format("--grid-points {} gives {:.0f} directions for {} markers, and the most is {:.0f}", points,
                    count, design.markers(), most_directions));
  }
  std::vector<Vector> directions;
  Vector point(design.markers());
  add_directions(directions, point, 0, 1, 2 * std::numbers::pi / points);
  const Metric metric(design);
  const Vector sds = design.sds();
  const double bandwidth = problem.bandwidth();
  std::vector<double> values(directions.size());
  problem.execution.for_each(directions.size(), [&](std::size_t k) {
    Vector& weights = directions[k];
    weights = weights.cwiseQuotient(sds);
    weights /= metric.spread(weights);
    const Vector scores = design.scores(weights / bandwidth);
    values[k] = problem.objective.value(design.by_class(view(scores)));
  });
  const auto best = std::ranges::max_element(values);
  return {.weights = directions[best - values.begin()], .value = *best, .evaluations = std::ssize(values)};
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
  if (problem.design.markers() > 2) return best_on_sphere(problem);
  const Vector sds = problem.design.sds();
  return best_on_grid(problem, Metric(problem.design), Vector::Unit(2, 0) / sds[0],
                      Vector::Unit(2, 1) / sds[1], problem.options.grid_points.value_or(360), false);
}

}  // namespace rocsmith
