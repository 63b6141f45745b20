#include "search/newton.hpp"

#include <cmath>

#include "rocsmith/kernels/sigmoid.hpp"

namespace rocsmith {
namespace {

/// Cholesky in column order, as glm treats aliasing: a column that adds nothing to those before it is frozen.
struct Factor {
  Factor(Matrix information, double tolerance, const std::vector<Index>& aliased)
      : lower(std::move(information)) {
    const Index size = lower.rows();
    for (Index j = 0; j < size; ++j) {
      const double whole = lower(j, j);
      auto rest = lower.col(j).tail(size - j);
      rest -= lower.bottomLeftCorner(size - j, j) * lower.row(j).head(j).transpose();
      if (rest[0] > tolerance * whole && !std::ranges::binary_search(aliased, j)) {
        rest /= std::sqrt(rest[0]);
        continue;
      }
      frozen.push_back(j);
      lower.row(j).head(j).setZero();
      rest.setZero();
      rest[0] = 1;
    }
  }

  [[nodiscard]] Vector solve(Vector right) const {
    right(std::span(frozen)).setZero();
    return lower.transpose().triangularView<Eigen::Upper>().solve(
        lower.triangularView<Eigen::Lower>().solve(right));
  }

  Matrix lower;
  std::vector<Index> frozen;
};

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

Vector null_model(const NewtonProblem& problem) {
  const Scores classes = Scores::split(column(problem.x, 0), problem.cases, problem.weights);
  return Vector::Unit(problem.x.cols() + 1, 0) * std::log(classes.cases.mass() / classes.controls.mass());
}

}  // namespace

NewtonFit newton_fit(const NewtonProblem& problem, const Vector& start, const Execution& execution) {
  constexpr int most_steps = 200;
  constexpr int steps_before_suspicion = 8;
  Likelihood likelihood(problem);
  NewtonFit fit{start.size() > 0 ? start : null_model(problem)};
  double value = likelihood.move_to(fit.coefficients);
  std::vector<Index> aliased;
  double last_size = 0;
  for (int round = 0; round < most_steps; ++round) {
    execution.check_stop();
    if (!likelihood.penalised() && likelihood.least_margin() > 0) {
      fit.separation = Separation::complete;
      break;
    }
    const bool finds_aliases = round == 0 && !likelihood.penalised();
    Factor factor(likelihood.information(), finds_aliases ? 1e-12 : 1e-15, aliased);
    if (finds_aliases) aliased = factor.frozen;
    const Vector gradient = likelihood.gradient(fit.coefficients);
    Vector step = factor.solve(gradient);
    fit.information_factor = std::move(factor.lower);
    if (!likelihood.penalised() && round >= steps_before_suspicion && likelihood.escapes_along(step)) {
      fit.separation = Separation::quasi_complete;
      break;
    }
    // Beside a far outlier, or under separation, the steps gain almost nothing and yet do not shrink.
    const double gain = gradient.dot(step);
    const double size = step.cwiseAbs().maxCoeff();
    const bool last = gain < 1e-22 || (gain < 1e-10 && size < 0.1 * last_size);
    last_size = size;

    const double floor = value - 1e-12 * (1 + std::abs(value));
    int halvings = 0;
    for (; halvings < 60; ++halvings, step /= 2) {
      ++fit.evaluations;
      value = likelihood.move_to(fit.coefficients + step);
      if (value >= floor) break;
    }
    fit.coefficients += step;
    if (last || halvings == 60) {
      fit.stop = last ? Stop::converged : Stop::stalled;
      break;
    }
  }
  fit.log_likelihood = likelihood.plain();
  for (const Index j : aliased) fit.aliased.push_back(j - 1);
  return fit;
}

}  // namespace rocsmith
