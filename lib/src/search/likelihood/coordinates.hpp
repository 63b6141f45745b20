#pragma once

#include "rocsmith/search/design.hpp"

namespace rocsmith {

/// The columns that a linear fit works on. With more markers than rows, they are the rows' coordinates in an
/// orthonormal basis of their own span: a ridge fit lies in that span, so nothing is lost.
class Coordinates {
 public:
  explicit Coordinates(const Design& design);

  [[nodiscard]] bool is_reduced() const { return !pivots_.empty(); }
  [[nodiscard]] const Matrix& values() const { return is_reduced() ? reduced_ : design_.values(); }
  /// With these penalties on the columns, the penalty is the sum of squared coefficients per SD.
  [[nodiscard]] Vector unit_penalties() const;
  /// From coefficients of the columns to the design's weights.
  [[nodiscard]] Vector to_weights(const Vector& coefficients) const;

 private:
  const Design& design_;
  /// The markers per SD, one column for each row.
  Matrix transposed_;
  Matrix reduced_;
  /// The rows that span the rest; their coordinates form a lower triangle.
  std::vector<Index> pivots_;
};

}  // namespace rocsmith
