#include "core/armadillo.hpp"
#include "rocsmith/search/methods.hpp"
#include "search/coordinates.hpp"

namespace rocsmith {

// Su and Liu (1993): for normal markers, the AUC is greatest along (S1 + S0)^-1 (m1 - m0).
Solution fit_discriminant(const MethodProblem& problem) {
  const Design& design = problem.design;
  const Coordinates space(design);
  const Vector per_sd = space.unit_penalties().cwiseSqrt().cwiseInverse();
  const Index p = per_sd.size();
  Matrix covariances = Matrix::Zero(p, p);
  Vector difference = Vector::Zero(p);
  for (const bool cases : {true, false}) {
    const Index first = cases ? 0 : design.cases();
    const Index rows = cases ? design.cases() : design.rows() - design.cases();
    const Vector weights =
        Vector::NullaryExpr(rows, [&](Index i) { return weight_at(design.weights(), first + i); });
    Matrix values = space.values().middleRows(first, rows) * per_sd.asDiagonal();
    const Vector means = values.transpose() * weights / weights.sum();
    values.rowwise() -= means.transpose();
    covariances += weighted_gram(values, view(weights)) / std::max(1.0, weights.sum() - 1);
    difference += cases ? means : -means;
  }
  // A direction in which neither class varies but their means differ is perfect; the small ridge lets it win.
  covariances.diagonal().array() += 1e-12 * (1 + covariances.trace());
  arma::vec solved;
  if (!arma::solve(solved, to_armadillo(covariances), to_armadillo(difference),
                   arma::solve_opts::likely_sympd)) {
    return {.weights = Vector::Zero(design.markers()), .stop = Stop::stalled};
  }
  const Eigen::Map<const Vector> direction(solved.memptr(), p);
  return {space.to_weights(direction.cwiseProduct(per_sd)), direction.dot(difference), Stop::converged, 1};
}

}  // namespace rocsmith
