#include "core/armadillo.hpp"
#include "rocsmith/methods/registry.hpp"
#include "search/likelihood/newton.hpp"

namespace rocsmith {
namespace {

/// Taken in blocks of rows, so that the centred matrix is never held whole.
Matrix scatter_about(const Vector& means, const Eigen::Ref<const Matrix>& values, Values weights) {
  constexpr Index block_rows = 1024;
  Matrix scatter = Matrix::Zero(means.size(), means.size());
  Matrix block;
  for (Index first = 0; first < values.rows(); first += block_rows) {
    block =
        values.middleRows(first, std::min(block_rows, values.rows() - first)).rowwise() - means.transpose();
    scatter += weighted_gram(block, weights.subspan(first));
  }
  return scatter;
}

}  // namespace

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
    const kernels::MatrixView members = columns_of(space.values()).block(first, rows);
    const Vector weights =
        Vector::NullaryExpr(rows, [&](Index i) { return weight_at(design.weights(), first + i); });
    const double mass = weights.sum();
    Vector means(p);
    kernels::multiply_transposed(members, view(weights), view(means));
    means /= mass;
    covariances +=
        scatter_about(means, space.values().middleRows(first, rows), view(weights)) / std::max(1.0, mass - 1);
    difference += cases ? means : -means;
  }
  covariances = per_sd.asDiagonal() * covariances * per_sd.asDiagonal();
  difference.array() *= per_sd.array();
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
