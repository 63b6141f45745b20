#pragma once

#include <Eigen/Core>

#include "rocsmith/core/spans.hpp"

namespace rocsmith {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

inline Values view(const Vector& vector) { return {vector.data(), static_cast<std::size_t>(vector.size())}; }

inline MutableValues view(Vector& vector) { return {vector.data(), static_cast<std::size_t>(vector.size())}; }

inline Values column(const Matrix& matrix, Index j) {
  return {matrix.col(j).data(), static_cast<std::size_t>(matrix.rows())};
}

inline Eigen::Map<const Vector> as_vector(Values values) {
  return {values.data(), static_cast<Index>(values.size())};
}

}  // namespace rocsmith
