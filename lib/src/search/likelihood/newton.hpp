#pragma once

#include "rocsmith/search/optimizer.hpp"
#include "search/likelihood/coordinates.hpp"
#include "search/likelihood/likelihood.hpp"

namespace rocsmith {

struct NewtonFit {
  /// The intercept, then one coefficient for each column.
  Vector coefficients;
  double log_likelihood = 0;
  Stop stop = Stop::evaluation_limit;
  Separation separation = Separation::none;
  std::int64_t evaluations = 0;
  /// Columns that are combinations of earlier ones.
  std::vector<Index> aliased = {};
  /// The lower Cholesky factor of the information at the last step.
  Matrix information_factor = {};
};

/// `start` may be empty.
NewtonFit newton_fit(const NewtonProblem& problem, const Vector& start, const Execution& execution);

Solution to_solution(const Design& design, const Coordinates& space, const NewtonFit& fit);

}  // namespace rocsmith
