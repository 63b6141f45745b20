#include "search/annealing.hpp"

#include <cmath>
#include <numbers>

namespace rocsmith {
namespace {

constexpr double widest_bandwidth = 0.3;
constexpr double largest_shrink = 3;

/// This many rows of a class show the objective's shape at this bandwidth about as well as all would.
Index rows_to_resolve(double bandwidth) {
  return static_cast<Index>(std::clamp(200 / bandwidth, 1500.0, 40'000.0));
}

/// On many rows, a climb on a partial area or a TPF could go on making tiny gains, a hundred times smaller
/// than the standard error. So it stops sooner.
double last_tolerance(const Design& design, const Annealing& plan) {
  if (design.rows() <= design.limits().thorough) return 1e-10;
  return (design.rows() > design.limits().loose && !plan.smooth_when_large ? 1e-2 : 1e-4) * plan.bandwidth;
}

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
  // In symmetric data the discriminant itself can lie where scores tie on paper, and rounding decides their
  // order.
  const Vector first = jittered(discriminant_direction(design, metric), 1e-3, random);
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

LocalOptimum anneal(const Design& design, const Metric& metric, const Objective& objective,
                    const Annealing& plan, RandomStream random, const Execution& execution) {
  if (design.markers() == 2 && design.rows() <= design.limits().thorough)
    return climb_circle(design, metric, objective, plan, execution);
  std::vector<LocalOptimum> optima;
  for (Vector& start : starting_directions(design, metric, plan.starts, random))
    optima.push_back({std::move(start)});

  std::int64_t evaluations = 0;
  const auto climb_all = [&](const Design& rows, double bandwidth, double tolerance, double step) {
    const int limit = plan.most_evaluations.value_or(
        static_cast<int>(plan.algorithm < Algorithm::nelder_mead ? 2000 : 1000 * design.markers()));
    execution.for_each(optima.size(), [&](std::size_t k) {
      optima[k] = Landscape(rows, metric, objective, execution)
                      .climb(optima[k].point, bandwidth, {plan.algorithm, tolerance, step, limit});
    });
    for (const LocalOptimum& optimum : optima) evaluations += optimum.evaluations;
  };

  std::vector<double> steps = bandwidth_steps(plan.bandwidth);
  if (plan.smooth_when_large && design.rows() > design.limits().loose)
    steps = {std::max(plan.bandwidth, 0.05)};
  bool on_all_rows = true;
  for (std::size_t stage = 0; stage < steps.size(); ++stage) {
    const double bandwidth = steps[stage];
    // The last bandwidth is climbed after this loop, on all the rows. A climb on a subsample first would only
    // move towards that subsample's own optimum.
    if (stage > 0 && stage + 1 == steps.size() && design.rows() > 4 * rows_to_resolve(bandwidth)) break;
    std::optional<Design> thin;
    if (design.rows() > 4 * rows_to_resolve(bandwidth))
      thin = thinned(design, metric.to_weights(optima.front().point), rows_to_resolve(bandwidth));
    const Design& rows = thin ? *thin : design;
    on_all_rows = !thin;
    if (rows.rows() > design.limits().single_climb && stage > 0) optima.resize(1);
    // Starts that merged at the last bandwidth make room for new ones near the leader.
    RandomStream stream = random.fork("nearby").fork(stage);
    while (design.rows() <= design.limits().thorough && std::ssize(optima) < plan.starts)
      optima.push_back({jittered(optima.front().point, plan.jump * bandwidth, stream)});
    climb_all(rows, bandwidth, 1e-4 * bandwidth, stage == 0 ? 0.5 : 2 * bandwidth);
    const std::size_t survivors = (optima.size() + 1) / 2;
    optima = distinct_best(std::move(optima), &LocalOptimum::point, survivors, 0.2 * bandwidth);
  }
  optima.resize(1);
  climb_all(design, plan.bandwidth, last_tolerance(design, plan), on_all_rows ? 0.1 * plan.bandwidth : 0.02);
  optima.front().evaluations = evaluations;
  return optima.front();
}

}  // namespace rocsmith
