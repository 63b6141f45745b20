#include "search/metric.hpp"

#include <Eigen/Cholesky>

#include "roc/spread.hpp"

namespace rocsmith {
namespace {

constexpr double sharp_outlier_limit = 30;

template <class Block>
auto clipped(const Block& block, double limit) {
  return block.cwiseMax(-limit).cwiseMin(limit);
}

Vector sds_within(const Design& design, double limit) {
  return Vector::NullaryExpr(design.markers(), [&](Index j) {
    const Vector values = clipped(design.values().col(j), limit);
    const double sd = moments(view(values), design.weights()).sd;
    return sd > 0 ? sd : 1;
  });
}

/// Taken in blocks of rows, so that the clipped matrix is never held whole.
Matrix clipped_scatter(const Design& design, double limit) {
  constexpr Index block_rows = 1024;
  const Index p = design.markers();
  Matrix gram = Matrix::Zero(p + 1, p + 1);
  Matrix block;
  for (Index first = 0; first < design.rows(); first += block_rows) {
    const Index rows = std::min(block_rows, design.rows() - first);
    block.resize(rows, p + 1);
    block.leftCols(p) = clipped(design.values().middleRows(first, rows), limit);
    block.col(p).setOnes();
    gram += weighted_gram(block, design.weights().empty() ? Values{} : design.weights().subspan(first, rows));
  }
  const Vector sums = gram.col(p).head(p);
  return gram.topLeftCorner(p, p) - sums * sums.transpose() / gram(p, p);
}

}  // namespace

Vector clipped_sds(const Design& design) { return sds_within(design, Design::outlier_limit); }

Metric::Metric(const Design& design, bool sharp) {
  const double limit = sharp ? sharp_outlier_limit : Design::outlier_limit;
  sds_ = sds_within(design, limit);
  const Index p = design.markers();
  const double per_subject = static_cast<double>(p) / design.subjects();
  const double shrinkage = sharp ? std::max(per_subject * per_subject, 1e-8) : per_subject;
  if (shrinkage >= 1) return;
  const Vector inverse_sds = sds_.cwiseInverse();
  Matrix correlation = inverse_sds.asDiagonal() * clipped_scatter(design, limit) * inverse_sds.asDiagonal();
  correlation *= (1 - shrinkage) / (design.subjects() - 1);
  correlation.diagonal().setOnes();
  lower_ = correlation.llt().matrixL();
  inverse_ = lower_.triangularView<Eigen::Lower>().solve(Matrix::Identity(p, p));
}

Vector Metric::whiten(const Vector& weights) const {
  const Vector standardised = weights.cwiseProduct(sds_);
  return lower_.size() == 0 ? standardised : lower_.transpose() * standardised;
}

Vector Metric::to_weights(const Vector& whitened) const {
  if (lower_.size() == 0) return whitened.cwiseQuotient(sds_);
  return (inverse_.transpose() * whitened).cwiseQuotient(sds_);
}

Vector Metric::gradient_by_weights(const Vector& whitened) const {
  return (lower_.size() == 0 ? whitened : Vector(lower_ * whitened)).cwiseProduct(sds_);
}

Vector Metric::whiten_gradient(const Vector& gradient) const {
  const Vector standardised = gradient.cwiseQuotient(sds_);
  return lower_.size() == 0 ? standardised : inverse_ * standardised;
}

}  // namespace rocsmith
