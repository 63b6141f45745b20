#pragma once

#include <algorithm>

#include "rocsmith/core/spans.hpp"

// The matrix products of the hot loops. Eigen's own are fixed at compile time to the oldest instruction
// set; these use the best that the processor has.
namespace rocsmith::kernels {

/// A column-major matrix.
template <class Number>
struct ColumnsOf {
  const Number* data;
  std::size_t rows;
  std::size_t count;
  std::size_t stride;

  /// At most `most` rows, from `first` on.
  [[nodiscard]] ColumnsOf block(std::size_t first, std::size_t most) const {
    // With no columns, as at the start of a lasso path, `data` is null.
    return {count > 0 ? data + first : data, std::min(most, rows - first), count, stride};
  }
};

using MatrixView = ColumnsOf<double>;
/// Half the memory to read, with the arithmetic still in doubles. Each column is padded with zeros to a
/// multiple of 8.
using SingleView = ColumnsOf<float>;

/// out = X w. Equal rows give equal results.
void multiply(MatrixView x, Values w, MutableValues out);
void multiply(SingleView x, Values w, MutableValues out);

/// out = X' v.
void multiply_transposed(MatrixView x, Values v, MutableValues out);
void multiply_transposed(SingleView x, Values v, MutableValues out);

/// out = X' diag(weights) X, square and column-major.
void weighted_gram(MatrixView x, Values weights, MutableValues out);

}  // namespace rocsmith::kernels
