#include "search/annealing.hpp"

namespace rocsmith {
namespace {

/// Each coefficient per SD is the difference of two parts that cannot be negative. That makes the lasso
/// penalty smooth, and lets a coefficient come to rest at exactly zero.
class SplitLandscape {
 public:
  SplitLandscape(const Problem& problem, const Metric& metric)
      : metric_(metric),
        landscape_(problem.design, metric, problem.objective, problem.execution),
        p_(problem.design.markers()),
        ridge_(problem.options.ridge.value_or(0)),
        lassos_(Vector::NullaryExpr(p_, [&](Index j) {
          return problem.design.scalings()[j].kept ? 0 : problem.options.lasso.value_or(0);
        })) {}

  [[nodiscard]] Vector weights_of(const Vector& parts) const {
    return (parts.head(p_) - parts.tail(p_)).cwiseQuotient(metric_.sds());
  }

  [[nodiscard]] Vector parts_of(const Vector& weights) const {
    const Vector per_sd = weights.cwiseProduct(metric_.sds()) / metric_.spread(weights);
    return (Vector(2 * p_) << per_sd.cwiseMax(0), (-per_sd).cwiseMax(0)).finished();
  }

  double value(const Vector& parts, double bandwidth, Vector* gradient) {
    const Vector per_sd = parts.head(p_) - parts.tail(p_);
    const Vector direction = metric_.whiten(weights_of(parts));
    const double spread = std::max(direction.norm(), 1e-12);
    const double squares = ridge_ * per_sd.squaredNorm() / (spread * spread);
    const double sizes = lassos_.dot(parts.head(p_) + parts.tail(p_)) / spread;
    Vector slope;
    const double plain = landscape_.value(direction, bandwidth, gradient != nullptr ? &slope : nullptr);
    if (gradient != nullptr) {
      slope += direction * ((squares + sizes) / (spread * spread));
      const Vector along = metric_.gradient_by_weights(slope).cwiseQuotient(metric_.sds()) -
                           ridge_ * per_sd / (spread * spread);
      *gradient = (Vector(2 * p_) << along - lassos_ / spread, -along - lassos_ / spread).finished();
    }
    return plain - squares / 2 - sizes;
  }

 private:
  const Metric& metric_;
  Landscape landscape_;
  Index p_;
  double ridge_;
  Vector lassos_;
};

}  // namespace

Solution climb_penalised(const Problem& problem, const Metric& metric, int starts, Algorithm algorithm) {
  const Index size = 2 * problem.design.markers();
  std::vector<Vector> directions = starting_directions(problem.design, metric, starts, problem.random);
  // Under a strong lasso penalty each marker alone is a local optimum, so the best of those is a start too.
  directions.push_back(metric.whiten(best_single_marker(problem).weights));
  std::vector<Solution> found(directions.size());
  problem.execution.for_each(found.size(), [&](std::size_t k) {
    SplitLandscape landscape(problem, metric);
    Solution& solution = found[k];
    solution.weights = metric.to_weights(directions[k]);
    for (const double bandwidth : bandwidth_steps(problem.bandwidth())) {
      const LocalLimits limits{
          algorithm, 1e-11, bandwidth, 5000, Vector::Zero(size), Vector::Constant(size, HUGE_VAL)};
      const LocalOptimum optimum = maximise(
          [&](const Vector& parts, Vector* gradient) { return landscape.value(parts, bandwidth, gradient); },
          landscape.parts_of(solution.weights), limits);
      const Vector weights = landscape.weights_of((optimum.point.array() < 1e-7).select(0, optimum.point));
      solution = {weights / metric.spread(weights), optimum.value, optimum.stop,
                  solution.evaluations + optimum.evaluations};
    }
  });
  Solution best = *std::ranges::max_element(found, {}, &Solution::value);
  best.evaluations = 0;
  for (const Solution& each : found) best.evaluations += each.evaluations;
  return best;
}

}  // namespace rocsmith
