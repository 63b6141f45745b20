#include "search/row_space.hpp"

#include "rocsmith/search/design.hpp"

namespace rocsmith {

RowSpace::RowSpace(const Matrix& x, const Vector& sds)
    : sds_(sds), transposed_((x * sds.cwiseInverse().asDiagonal()).transpose()) {
  // A pivoted Cholesky factor of the rows' inner products is their coordinates.
  const Matrix gram = weighted_gram(transposed_, {});
  Vector left = gram.diagonal();
  const double negligible = 1e-11 * left.maxCoeff();
  coordinates_.resize(gram.rows(), gram.rows());
  Index rank = 0;
  for (Index pivot = 0; rank < gram.rows() && left.maxCoeff(&pivot) > negligible; ++rank) {
    coordinates_.col(rank) =
        (gram.col(pivot) - coordinates_.leftCols(rank) * coordinates_.row(pivot).head(rank).transpose()) /
        std::sqrt(left[pivot]);
    left -= coordinates_.col(rank).cwiseAbs2();
    pivots_.push_back(pivot);
  }
  coordinates_.conservativeResize(Eigen::NoChange, rank);
}

Vector RowSpace::to_weights(const Vector& coefficients) const {
  const Matrix upper = coordinates_(std::span(pivots_), Eigen::all).transpose();
  Vector per_row = Vector::Zero(coordinates_.rows());
  per_row(std::span(pivots_)) = Vector(upper.triangularView<Eigen::Upper>().solve(coefficients));
  return (transposed_ * per_row).cwiseQuotient(sds_);
}

}  // namespace rocsmith
