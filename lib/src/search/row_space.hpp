#pragma once

#include "rocsmith/core/matrix.hpp"

namespace rocsmith {

/// The rows of a wide matrix in an orthonormal basis of their own span, after dividing each column by its SD.
/// A ridge fit lies in that span, so it can be made on no more columns than there are rows.
class RowSpace {
 public:
  RowSpace(const Matrix& x, const Vector& sds);

  [[nodiscard]] const Matrix& coordinates() const { return coordinates_; }
  /// From coefficients of the coordinates to weights of the original columns.
  [[nodiscard]] Vector to_weights(const Vector& coefficients) const;

 private:
  Vector sds_;
  Matrix transposed_;
  Matrix coordinates_;
  /// The rows that span the rest; their coordinates form a lower triangle.
  std::vector<Index> pivots_;
};

}  // namespace rocsmith
