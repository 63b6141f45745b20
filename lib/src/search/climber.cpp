#include "search/climber.hpp"

#include <cmath>

#include "search/annealing.hpp"

namespace rocsmith {

double between_scales(RandomStream& random, double least, double greatest) {
  return least * std::pow(greatest / least, random.uniform());
}

Climber::Climber(const Problem& problem, double finest)
    : problem_(problem),
      rounded_(problem.design.rounded()),
      objective_(dynamic_cast<const RankObjective&>(problem.objective)),
      whole_curve_(objective_.window().value_or(RocWindow{0, 0}).is_whole()),
      finest_(finest),
      metric_(problem.design, whole_curve_),
      lines_(problem.design, objective_, problem.execution) {}

std::unique_ptr<SmoothObjective> Climber::guide_at(const Vector& direction) const {
  return objective_.guide(
      problem_.design.by_class(view(problem_.design.scores(metric_.to_weights(direction)))));
}

Candidate Climber::annealed(const Vector& start, double bandwidth) const {
  constexpr double shrink = 3;
  constexpr int evaluations_per_stage = 14;
  const auto guide = guide_at(start);
  Landscape smooth(for_guide(), metric_, *guide, problem_.execution);
  Landscape exact(problem_.design, metric_, objective_, problem_.execution);
  Candidate best;
  Vector direction = start;
  do {
    const LocalOptimum optimum =
        smooth.climb(direction, bandwidth,
                     {Algorithm::lbfgs, 0.01 * bandwidth * bandwidth, 2 * bandwidth, evaluations_per_stage});
    direction = optimum.point;
    best.evaluations += optimum.evaluations + 1;
    if (const double value = exact.value(direction, 1); value >= best.value)
      best = {direction, value, best.evaluations};
    bandwidth /= shrink;
  } while (bandwidth > finest_);
  return best;
}

Candidate Climber::annealed_from_afar(RandomStream random) const {
  constexpr double bandwidth = 0.003;
  // With few rows the AUC has several peaks, and each metric misses some that the other finds.
  constexpr Index few_rows = 1000;
  const bool is_rough = whole_curve_ && problem_.design.rows() <= few_rows;
  const Annealing plan =
      whole_curve_ ? Annealing{bandwidth, is_rough ? 7 : 5, Algorithm::lbfgs, true, is_rough ? 45 : 30, 15}
                   : Annealing{bandwidth, 15};
  const auto guide = guide_at(discriminant_direction(problem_.design, metric_));
  const auto by = [&](const Metric& metric, RandomStream stream) {
    const LocalOptimum start = anneal(for_guide(), metric, *guide, plan, stream, problem_.execution);
    Candidate found = annealed(metric_.whiten(metric.to_weights(start.point)).normalized(), bandwidth);
    found.evaluations += start.evaluations;
    return found;
  };
  Candidate first = by(metric_, random);
  if (!is_rough) return first;
  const Candidate second = by(Metric(problem_.design), random.fork("blunt"));
  Candidate best = second.value > first.value ? second : first;
  best.evaluations = first.evaluations + second.evaluations;
  return best;
}

Candidate Climber::polished(Candidate best, double reach, int patience, RandomStream random) const {
  const Index p = best.direction.size();
  const auto guide = guide_at(best.direction);
  Landscape smooth(for_guide(), metric_, *guide, problem_.execution);
  // The lines are limited because, with very many rows, nearly every one finds some tiny gain.
  for (int misses = 0, lines = 0; misses < patience && lines < (whole_curve_ ? 3 : 8) * patience;
       ++misses, ++lines) {
    Vector along = jittered(Vector::Zero(p), 1, random);
    if (lines % 3 == 0) {
      // At a fine bandwidth, the guide's slope is set by the pairs that are barely in or out of order.
      Vector slope;
      smooth.value(best.direction, between_scales(random, finest_ / 3, 10 * finest_), &slope);
      if (slope.norm() > 1e-9) along = slope.normalized() + 0.3 * along;
    } else if (lines % 3 == 1) {
      along = metric_.whiten(Vector::Unit(p, static_cast<Index>(random.below(p)))).normalized();
    }
    along -= best.direction * best.direction.dot(along);
    if (along.norm() < 1e-6) continue;
    along *= between_scales(random, reach / 10, reach) / along.norm();
    const Solution found = lines_.between(metric_.to_weights(best.direction - along),
                                          metric_.to_weights(best.direction + along), best.value);
    best.evaluations += found.evaluations;
    if (found.weights.size() == 0) continue;
    if (found.value > best.value + LineSearch::resolution()) misses = -1;
    best = {metric_.whiten(found.weights).normalized(), found.value, best.evaluations};
  }
  return best;
}

}  // namespace rocsmith
