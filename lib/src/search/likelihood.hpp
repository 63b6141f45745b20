#pragma once

#include <cmath>

#include "rocsmith/kernels/sigmoid.hpp"
#include "rocsmith/objective/objective.hpp"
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
  explicit Likelihood(const NewtonProblem& problem)
      : problem_(problem),
        p_(problem.x.cols()),
        logits_(problem.x.rows()),
        slopes_(logits_.size()),
        curvatures_(logits_.size()) {}

  /// Returns the penalised log-likelihood.
  double move_to(const Vector& coefficients) {
    set_logits(coefficients);
    const Scores scores = Scores::split(view(logits_), problem_.cases, problem_.weights);
    const PerScore slopes = PerScore::split(view(slopes_), problem_.cases);
    const PerScore curvatures = PerScore::split(view(curvatures_), problem_.cases);
    plain_ = kernels::log_sigmoid_sum(scores.cases.values, scores.cases.weights, 1, slopes.cases,
                                      curvatures.cases) +
             kernels::log_sigmoid_sum(scores.controls.values, scores.controls.weights, -1, slopes.controls,
                                      curvatures.controls);
    return penalised() ? plain_ - problem_.penalties.dot(coefficients.tail(p_).cwiseAbs2()) / 2 : plain_;
  }

  [[nodiscard]] Vector gradient(const Vector& coefficients) const {
    Vector result = sums_of(slopes_);
    if (penalised()) result.tail(p_) -= problem_.penalties.cwiseProduct(coefficients.tail(p_));
    return result;
  }

  /// The lower triangle.
  [[nodiscard]] Matrix information() const {
    Matrix result = Matrix::Zero(p_ + 1, p_ + 1);
    result.col(0) = sums_of(curvatures_);
    result.bottomRightCorner(p_, p_) = weighted_gram(problem_.x, view(curvatures_));
    if (penalised()) result.diagonal().tail(p_) += problem_.penalties;
    return result;
  }

  /// How far the worst row is on its own side of zero.
  [[nodiscard]] double least_margin() const {
    return std::min(logits_.head(problem_.cases).minCoeff(),
                    -logits_.tail(logits_.size() - problem_.cases).maxCoeff());
  }

  /// Whether going on along `step` for ever would harm no row. Overwrites the logits.
  bool escapes_along(const Vector& step) {
    set_logits(step / step.cwiseAbs().maxCoeff());
    return least_margin() > -1e-8 && logits_.cwiseAbs().maxCoeff() > 1e-5;
  }

  [[nodiscard]] bool penalised() const { return problem_.penalties.size() > 0; }
  [[nodiscard]] double plain() const { return plain_; }

  [[nodiscard]] const Vector& logits() const { return logits_; }
  [[nodiscard]] const Vector& slopes() const { return slopes_; }
  [[nodiscard]] const Vector& curvatures() const { return curvatures_; }

  [[nodiscard]] Vector null_model() const {
    const Scores classes = Scores::split(view(logits_), problem_.cases, problem_.weights);
    return Vector::Unit(p_ + 1, 0) * std::log(classes.cases.mass() / classes.controls.mass());
  }

 private:
  void set_logits(const Vector& coefficients) {
    kernels::multiply(columns_of(problem_.x), view(coefficients).subspan(1), view(logits_));
    logits_.array() += coefficients[0];
  }

  [[nodiscard]] Vector sums_of(const Vector& per_row) const {
    Vector result(p_ + 1);
    result[0] = per_row.sum();
    kernels::multiply_transposed(columns_of(problem_.x), view(per_row), view(result).subspan(1));
    return result;
  }

  const NewtonProblem& problem_;
  Index p_;
  Vector logits_;
  Vector slopes_;
  Vector curvatures_;
  double plain_ = 0;
};

}  // namespace rocsmith
