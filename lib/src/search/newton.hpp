#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Logistic regression on the columns of `x`, whose first `cases` rows are the cases.
struct NewtonProblem {
  const Matrix& x;
  Index cases;
  Values weights;
  /// Half of each times its squared coefficient is taken from the log-likelihood. Empty for a plain fit,
  /// which stops as soon as it proves separation.
  Vector penalties = {};
};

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

}  // namespace rocsmith
