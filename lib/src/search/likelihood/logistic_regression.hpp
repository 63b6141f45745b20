#pragma once

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Under separation, each coefficient per SD gets a normal prior with this SD (Gelman et al. 2008 use the
/// same scale for their default prior).
inline constexpr double separation_prior_sd = 2.5;

/// Maximum likelihood by Newton's method. A marker that is a combination of earlier ones gets no weight. If
/// the classes are separated there is no maximum: the result says so, and is the penalised fit.
Solution fit_logistic(const Design& design, const Execution& execution);

/// The penalties are glmnet's: from the mean log-likelihood are taken ridge / 2 times the sum of squared
/// coefficients per SD, and lasso times the sum of their sizes. The lasso spares the markers that must be
/// kept.
Solution fit_ridge(const Design& design, double ridge, const Execution& execution);
Solution fit_lasso(const Design& design, double lasso, double ridge, const Execution& execution);

/// The log odds ratio per unit of one marker, with Wald's interval and test. With clusters, the SE is the
/// sandwich.
Estimate logistic_slope(const Scores& marker, const Clusters& clusters, double level,
                        const Execution& execution);

/// A fit at the penalty that predicts best, and how well that is.
struct TunedFit {
  Solution solution;
  /// Each row's log odds from a fit made without its subject.
  Vector held_out;
  /// The mean log-likelihood of those.
  double held_out_likelihood = 0;
};

/// By approximate leave-one-out (Rahnama Rad and Maleki 2020), which needs no refits and no random folds.
TunedFit tuned_ridge(const Design& design, const Execution& execution);
/// By cross-validation along the path.
TunedFit tuned_lasso(const Design& design, RandomStream random, const Execution& execution);

}  // namespace rocsmith
