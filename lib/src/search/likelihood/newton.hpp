#pragma once

#include "rocsmith/search/design.hpp"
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
  /// A step that gains less than this is the last. Zero means as exact as doubles allow.
  double enough = 0;
};

/// The log-likelihood and its derivatives at one point: the intercept, then a coefficient for each column.
class Likelihood {
 public:
  explicit Likelihood(const NewtonProblem& problem);

  /// Returns the penalised log-likelihood. `to_step_from` also sums the gradient and the information, while
  /// each block of rows is still in the cache.
  double move_to(const Vector& coefficients, bool to_step_from = false);

  [[nodiscard]] const Vector& gradient() const { return gradient_; }
  /// The lower triangle.
  [[nodiscard]] const Matrix& information() const { return information_; }

  /// How far the worst row is on its own side of zero.
  [[nodiscard]] double least_margin() const;
  /// Whether going on along `step` for ever would harm no row. Overwrites the logits.
  bool escapes_along(const Vector& step);

  [[nodiscard]] bool penalised() const { return problem_.penalties.size() > 0; }
  [[nodiscard]] double plain() const { return plain_; }

  [[nodiscard]] const Vector& logits() const { return logits_; }
  [[nodiscard]] const Vector& slopes() const { return slopes_; }
  [[nodiscard]] const Vector& curvatures() const { return curvatures_; }

  [[nodiscard]] Vector null_model() const;

 private:
  void set_logits(const Vector& coefficients, Index first, Index rows);
  void add_derivatives(Index first, Index rows);

  const NewtonProblem& problem_;
  Index p_;
  Vector logits_;
  Vector slopes_;
  Vector curvatures_;
  Vector gradient_;
  Matrix information_;
  double plain_ = 0;
};

/// The columns that a linear fit works on. With more markers than rows, they are the rows' coordinates in an
/// orthonormal basis of their own span: a ridge fit lies in that span, so nothing is lost.
class Coordinates {
 public:
  explicit Coordinates(const Design& design);

  [[nodiscard]] bool is_reduced() const { return !pivots_.empty(); }
  [[nodiscard]] const Matrix& values() const { return is_reduced() ? reduced_ : design_.values(); }
  /// With these penalties on the columns, the penalty is the sum of squared coefficients per SD.
  [[nodiscard]] Vector unit_penalties() const;
  /// From coefficients of the columns to the design's weights.
  [[nodiscard]] Vector to_weights(const Vector& coefficients) const;

 private:
  const Design& design_;
  /// The markers per SD, one column for each row.
  Matrix transposed_;
  Matrix reduced_;
  /// The rows that span the rest; their coordinates form a lower triangle.
  std::vector<Index> pivots_;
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

Solution to_solution(const Design& design, const Coordinates& space, const NewtonFit& fit);

}  // namespace rocsmith
