#pragma once

#include "rocsmith/search/design.hpp"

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

}  // namespace rocsmith
