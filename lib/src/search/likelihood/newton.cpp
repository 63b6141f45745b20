#include "search/likelihood/newton.hpp"

#include <cmath>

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

}  // namespace

NewtonFit newton_fit(const NewtonProblem& problem, const Vector& start, const Execution& execution) {
  constexpr int most_steps = 200;
  constexpr int steps_before_suspicion = 8;
  Likelihood likelihood(problem);
  NewtonFit fit{start.size() > 0 ? start : likelihood.null_model()};
  double value = likelihood.move_to(fit.coefficients, true);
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
    const Vector gradient = likelihood.gradient();
    Vector step = factor.solve(gradient);
    fit.information_factor = std::move(factor.lower);
    if (!likelihood.penalised() && round >= steps_before_suspicion && likelihood.escapes_along(step)) {
      fit.separation = Separation::quasi_complete;
      break;
    }
    // Beside a far outlier, or under separation, the steps gain almost nothing and yet do not shrink.
    const double gain = gradient.dot(step);
    const double size = step.cwiseAbs().maxCoeff();
    const bool last = gain < std::max(1e-22, problem.enough) || (gain < 1e-10 && size < 0.1 * last_size);
    last_size = size;

    const double floor = value - 1e-12 * (1 + std::abs(value));
    int halvings = 0;
    for (; halvings < 60; ++halvings, step /= 2) {
      ++fit.evaluations;
      value = likelihood.move_to(fit.coefficients + step, !last);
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
