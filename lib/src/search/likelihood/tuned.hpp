#pragma once

#include "search/likelihood/logistic_regression.hpp"

namespace rocsmith {

/// A difference in held-out log-likelihood, summed over subjects, that is worth taking seriously.
inline constexpr double evidence_unit = 3;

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
