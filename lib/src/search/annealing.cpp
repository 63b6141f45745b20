#include "search/annealing.hpp"

#include <cmath>
#include <numbers>

namespace rocsmith {
namespace {

constexpr double widest_bandwidth = 0.3;
constexpr double largest_shrink = 3;
/// While the bandwidth is wide, this many rows of a class show the objective's shape as well as all would.
constexpr Index rows_for_wide_bandwidths = 10'000;

}  // namespace

std::vector<double> bandwidth_steps(double last) {
  const int shrinks =
      std::max(0, static_cast<int>(std::ceil(std::log(widest_bandwidth / last) / std::log(largest_shrink))));
  std::vector<double> steps;
  for (int left = shrinks; left > 0; --left)
    steps.push_back(last * std::pow(widest_bandwidth / last, 1.0 * left / shrinks));
  steps.push_back(last);
  return steps;
}

std::vector<Vector> starting_directions(const Design& design, const Metric& metric, int count,
                                        RandomStream random) {
  const Vector first = discriminant_direction(design, metric);
  std::vector<Vector> starts{first};
  for (int k = 1; k < count; ++k) {
    // Starts come in opposite pairs, so that even a few lie on both sides of the discriminant.
    RandomStream stream = random.fork((k + 1) / 2);
    Vector across = jittered(Vector::Zero(first.size()), k % 2 == 0 ? 1 : -1, stream);
    across = (across - first * first.dot(across)).normalized();
    const double angle = 0.8 * std::numbers::pi * k / (count + 1);
    starts.emplace_back(std::cos(angle) * first + std::sin(angle) * across);
  }
  return starts;
}

std::vector<LocalOptimum> anneal(const Design& design, const Metric& metric, const Objective& objective,
                                 const Annealing& plan, RandomStream random, const Execution& execution) {
  std::vector<LocalOptimum> optima;
  for (Vector& start : starting_directions(design, metric, plan.starts, random))
    optima.push_back({std::move(start)});
  std::optional<Design> thin;
  if (design.rows() > 4 * rows_for_wide_bandwidths) {
    thin = thinned(design, metric.to_weights(optima.front().point), rows_for_wide_bandwidths);
  }

  std::int64_t evaluations = 0;
  const auto climb_all = [&](const Design& rows, double bandwidth, double tolerance, double step) {
    const int limit =
        static_cast<int>(plan.algorithm < Algorithm::nelder_mead ? 2000 : 1000 * design.markers());
    execution.for_each(optima.size(), [&](std::size_t k) {
      optima[k] = Landscape(rows, metric, objective, execution)
                      .climb(optima[k].point, bandwidth, {plan.algorithm, tolerance, step, limit});
    });
    for (const LocalOptimum& optimum : optima) evaluations += optimum.evaluations;
  };

  const std::vector<double> steps = bandwidth_steps(plan.bandwidth);
  for (std::size_t stage = 0; stage < steps.size(); ++stage) {
    const double bandwidth = steps[stage];
    const bool use_thin = thin && (stage == 0 || bandwidth > 0.02);
    if (thin && !use_thin) optima.resize(std::min(optima.size(), plan.finalists));
    climb_all(use_thin ? *thin : design, bandwidth, 1e-4 * bandwidth, stage == 0 ? 0.5 : 2 * bandwidth);
    optima = distinct_best(std::move(optima), &LocalOptimum::point,
                           std::max(plan.finalists, (optima.size() + 1) / 2), 0.2 * bandwidth);
  }
  optima.resize(std::min(optima.size(), plan.finalists));
  climb_all(design, plan.bandwidth, 1e-11, 0.1 * plan.bandwidth);
  optima = distinct_best(std::move(optima), &LocalOptimum::point, plan.finalists, 0);
  optima.front().evaluations = evaluations;
  return optima;
}

}  // namespace rocsmith
