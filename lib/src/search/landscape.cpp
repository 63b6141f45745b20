#include "search/landscape.hpp"

#include "kernels/order.hpp"

namespace rocsmith {

double ScoreFunction::operator()(const Vector& weights, double intercept, Vector* gradient,
                                 double* by_intercept) {
  execution_.check_stop();
  design_.score_into(weights, scores_);
  if (intercept != 0) scores_.array() += intercept;
  const Scores scores = design_.by_class(view(scores_));
  if (gradient == nullptr) return objective_.value(scores);
  derivatives_.resize(scores_.size());
  const double value = dynamic_cast<const SmoothObjective&>(objective_)
                           .evaluate(scores, PerScore::split(view(derivatives_), design_.cases()));
  *gradient = design_.per_marker(derivatives_);
  if (by_intercept != nullptr) *by_intercept = derivatives_.sum();
  return value;
}

double Landscape::value(const Vector& direction, double bandwidth, Vector* gradient) {
  const double length = direction.norm();
  if (length == 0) {
    if (gradient != nullptr) gradient->setZero(direction.size());
    return -1;  // Below every ROC measure, so that all-zero weights never win.
  }
  const double value = function_(metric_.to_weights(direction) / (length * bandwidth), 0, gradient);
  if (gradient != nullptr) {
    const Vector slope = metric_.whiten_gradient(*gradient) / (length * bandwidth);
    *gradient = slope - direction * (slope.dot(direction) / (length * length));
  }
  return value;
}

LocalOptimum Landscape::climb(const Vector& start, double bandwidth, const LocalLimits& limits) {
  LocalOptimum optimum =
      maximise([&](const Vector& point, Vector* gradient) { return value(point, bandwidth, gradient); },
               start.normalized(), limits);
  optimum.point.normalize();
  return optimum;
}

Vector discriminant_direction(const Design& design, const Metric& metric) {
  const Vector direction = metric.whiten_gradient(design.clipped_contrast());
  return direction.norm() > 1e-12 ? direction.normalized() : Vector::Ones(design.markers()).normalized();
}

Vector jittered(const Vector& direction, double distance, RandomStream& random) {
  const Vector noise = Vector::NullaryExpr(direction.size(), [&] { return random.normal(); });
  return (direction + distance * noise.normalized()).normalized();
}

Design thinned(const Design& design, const Vector& weights, Index most) {
  const Vector scores = design.scores(weights);
  const Scores classes = design.by_class(view(scores));
  std::vector<Index> rows;
  Index first = 0;
  for (const ClassScores& members : {classes.cases, classes.controls}) {
    std::vector<std::uint32_t> order;
    kernels::order_ascending(members.values, order);
    const Index size = std::ssize(order);
    const Index kept = std::min(most, size);
    for (Index k = 0; k < kept; ++k) rows.push_back(first + order[(2 * k + 1) * size / (2 * kept)]);
    first += size;
  }
  return design.with_rows(rows);
}

}  // namespace rocsmith
