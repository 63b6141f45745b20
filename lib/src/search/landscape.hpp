#pragma once

#include "search/local_search.hpp"
#include "search/metric.hpp"

namespace rocsmith {

/// An objective as a function of the weights: the one place where the chain rule is applied. One per thread.
class ScoreFunction {
 public:
  ScoreFunction(const Design& design, const Objective& objective, const Execution& execution)
      : design_(design), objective_(objective), execution_(execution) {}

  /// A gradient needs a SmoothObjective.
  double operator()(const Vector& weights, double intercept, Vector* gradient,
                    double* by_intercept = nullptr);

 private:
  const Design& design_;
  const Objective& objective_;
  const Execution& execution_;
  Vector scores_;
  Vector derivatives_;
};

/// A scale-free objective over directions, in whitened coordinates. One per thread.
class Landscape {
 public:
  Landscape(const Design& design, const Metric& metric, const Objective& objective,
            const Execution& execution)
      : metric_(metric), function_(design, objective, execution) {}

  double value(const Vector& direction, double bandwidth, Vector* gradient = nullptr);
  /// The result has length 1.
  LocalOptimum climb(const Vector& start, double bandwidth, const LocalLimits& limits);

 private:
  const Metric& metric_;
  ScoreFunction function_;
};

/// The whitened direction of the linear discriminant.
Vector discriminant_direction(const Design& design, const Metric& metric);

/// `direction` moved at random by about `distance`, at length 1.
Vector jittered(const Vector& direction, double distance, RandomStream& random);

/// At most `most` rows of each class, evenly spaced in the order of their scores: unlike a random subsample,
/// it does not depend on the order of the rows.
Design thinned(const Design& design, const Vector& weights, Index most);

}  // namespace rocsmith
