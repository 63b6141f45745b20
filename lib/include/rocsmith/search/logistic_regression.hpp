#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Under separation, each coefficient per SD gets a normal prior with this SD (Gelman et al. 2008 use the
/// same scale for their default prior).
inline constexpr double separation_prior_sd = 2.5;

/// Maximum likelihood by Newton's method. A marker that is a combination of earlier ones gets no weight. If
/// the classes are separated there is no maximum: the result says so, and is the penalised fit.
Solution fit_logistic(const Design& design, const Execution& execution);

/// Maximises the log-likelihood less penalty / 2 times the sum of squared coefficients per SD.
Solution fit_ridge(const Design& design, double penalty, const Execution& execution);

}  // namespace rocsmith
