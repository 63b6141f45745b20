#include <cmath>

#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "roc/spread.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "search/likelihood/newton.hpp"

namespace rocsmith {
namespace {

/// The slope's variance from the spread of the clusters' scores, which does not assume that rows are
/// independent.
double sandwich_variance(const NewtonProblem& problem, const Vector& coefficients,
                         const Eigen::Vector2d& inverse_row, const Clusters& clusters) {
  const Vector logits = problem.x.col(0).array() * coefficients[1] + coefficients[0];
  Vector sums = Vector::Zero(static_cast<Index>(clusters.count()));
  for (Index i = 0; i < logits.size(); ++i) {
    const double residual = (i < problem.cases ? 1 : 0) - 1 / (1 + std::exp(-logits[i]));
    sums[clusters.of_row(i)] +=
        weight_at(problem.weights, i) * residual * (inverse_row[0] + inverse_row[1] * problem.x(i, 0));
  }
  return sums.squaredNorm();
}

}  // namespace

Estimate logistic_slope(const Scores& marker, const Clusters& clusters, double level,
                        const Execution& execution) {
  const kernels::Extent cases = kernels::extent(marker.cases.values);
  const kernels::Extent controls = kernels::extent(marker.controls.values);
  if (cases.least >= controls.greatest || cases.greatest <= controls.least) {
    const bool constant = cases.least >= controls.greatest && cases.greatest <= controls.least;
    return Estimate::unknown(constant ? "the marker is constant"
                                      : "the marker separates the classes, so the likelihood has no maximum");
  }
  Matrix x(marker.cases.size() + marker.controls.size(), 1);
  x << as_vector(marker.cases.values), as_vector(marker.controls.values);
  std::vector<double> weights(marker.cases.weights.begin(), marker.cases.weights.end());
  weights.insert(weights.end(), marker.controls.weights.begin(), marker.controls.weights.end());
  const double centre = kernels::median(column(x, 0));
  const double scale = robust_spread(column(x, 0), centre);
  x = (x.array() - centre) / scale;

  const NewtonProblem problem{x, static_cast<Index>(marker.cases.size()), weights};
  const NewtonFit fit = newton_fit(problem, {}, execution);
  if (fit.stop != Stop::converged) return Estimate::unknown("the fit did not converge");
  const Matrix& lower = fit.information_factor;
  const Eigen::Vector2d inverse_row =
      Eigen::Vector2d(-lower(1, 0) / lower(0, 0), 1) / (lower(1, 1) * lower(1, 1));
  double variance = inverse_row[1];
  if (clusters.count() < clusters.rows()) {
    // With few clusters the sandwich is too small. The model's variance, had each given one row, bounds it.
    const double rows_per_cluster = (marker.cases.mass() + marker.controls.mass()) /
                                    static_cast<double>(clusters.with_cases() + clusters.with_controls());
    variance = std::max(sandwich_variance(problem, fit.coefficients, inverse_row, clusters),
                        has_few_subjects(clusters) ? variance * rows_per_cluster : 0);
  }
  Estimate figure = normal_estimate(fit.coefficients[1], std::sqrt(variance), level, 0, -HUGE_VAL, HUGE_VAL);
  for (std::optional<double>* part : {&figure.estimate, &figure.se, &figure.lower, &figure.upper}) {
    if (*part) **part /= scale;
  }
  return figure;
}

}  // namespace rocsmith
