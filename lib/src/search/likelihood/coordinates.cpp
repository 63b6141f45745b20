#include "search/likelihood/newton.hpp"

namespace rocsmith {

Coordinates::Coordinates(const Design& design) : design_(design) {
  if (design.markers() <= design.rows()) return;
  transposed_ = design.values().transpose();
  transposed_.array().colwise() /= design.sds().array();
  // A pivoted Cholesky factor of the rows' inner products is their coordinates.
  const Matrix gram = weighted_gram(transposed_, {});
  Vector left = gram.diagonal();
  const double negligible = 1e-11 * left.maxCoeff();
  reduced_.resize(gram.rows(), gram.rows());
  Index rank = 0;
  for (Index pivot = 0; rank < gram.rows() && left.maxCoeff(&pivot) > negligible; ++rank) {
    reduced_.col(rank) =
        (gram.col(pivot) - reduced_.leftCols(rank) * reduced_.row(pivot).head(rank).transpose()) /
        std::sqrt(left[pivot]);
    left -= reduced_.col(rank).cwiseAbs2();
    pivots_.push_back(pivot);
  }
  reduced_.conservativeResize(Eigen::NoChange, rank);
}

Vector Coordinates::unit_penalties() const {
  return is_reduced() ? Vector::Ones(reduced_.cols()) : Vector(design_.sds().cwiseAbs2());
}

Vector Coordinates::to_weights(const Vector& coefficients) const {
  if (!is_reduced()) return coefficients;
  const Matrix upper = reduced_(std::span(pivots_), Eigen::all).transpose();
  Vector per_row = Vector::Zero(reduced_.rows());
  per_row(std::span(pivots_)) = Vector(upper.triangularView<Eigen::Upper>().solve(coefficients));
  return (transposed_ * per_row).cwiseQuotient(design_.sds());
}

}  // namespace rocsmith
