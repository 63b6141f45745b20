#pragma once

#include <functional>

#include "search/searches.hpp"

namespace rocsmith {

/// Returns the value at a point, and writes the gradient if it is asked for.
using Function = std::function<double(const Vector& point, Vector* gradient)>;

struct LocalLimits {
  Algorithm algorithm = Algorithm::lbfgs;
  /// Stop once a step gains less than this.
  double tolerance = 1e-10;
  /// About how far the optimum is likely to be.
  double step = 0.25;
  int evaluations = 2000;
  /// Bounds on each coordinate, or empty.
  Vector lower = {};
  Vector upper = {};
};

struct LocalOptimum {
  Vector point;
  double value = 0;
  Stop stop = Stop::converged;
  std::int64_t evaluations = 0;
};

/// One run of NLopt. It returns the best point seen, and rethrows whatever `function` throws.
LocalOptimum maximise(const Function& function, const Vector& start, const LocalLimits& limits);

}  // namespace rocsmith
