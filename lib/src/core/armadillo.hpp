#pragma once

// Armadillo does the covariance algebra of inference. It is slow to parse, so it stays out of public headers,
// and the library never prints, so its warnings are off.
#define ARMA_WARN_LEVEL 0
#define ARMA_DONT_USE_WRAPPER
#define ARMA_DONT_USE_OPENMP
#include <armadillo>

#include "rocsmith/core/sample.hpp"

namespace rocsmith {

inline arma::mat to_armadillo(const Matrix& matrix) {
  return {matrix.data(), static_cast<arma::uword>(matrix.rows()), static_cast<arma::uword>(matrix.cols())};
}

}  // namespace rocsmith
