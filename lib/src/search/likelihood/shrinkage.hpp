#pragma once

#include "rocsmith/core/execution.hpp"
#include "rocsmith/search/design.hpp"
#include "search/likelihood/posterior.hpp"

// Logistic regression that learns from the data how far to shrink. docs/methods.md describes it.

namespace rocsmith {

struct ShrunkFit {
  /// One for each column, in log odds.
  Vector coefficients;
  double log_likelihood = 0;
  /// The prior variance that the lines share.
  double variance = 0;
  /// For each marker, whether its bends say more than noise would. If not, they are to be left out.
  std::vector<bool> is_bent = {};
};

/// The mean of a dense fit, in which all markers share one prior, and a sparse one, in which each has its
/// own. `sds` are the lines'. A `kept` marker is not shrunk further in the sparse fit.
ShrunkFit shrunk_fit(const AdditiveProblem& problem, const Vector& sds, const std::vector<bool>& kept,
                     const Execution& execution);
ShrunkFit shrunk_fit(const Design& design, const Execution& execution);

/// The rows' weights for a likelihood, which must not take several rows of a subject for several subjects.
template <class Rows>
Vector likelihood_weights(const Rows& rows) {
  Vector weights = Vector::NullaryExpr(rows.rows(), [&](Index i) { return weight_at(rows.weights(), i); });
  if (rows.clusters().empty()) return weights;
  const Clusters clusters(rows);
  return weights *
         std::min(1.0, static_cast<double>(clusters.with_cases() + clusters.with_controls()) / weights.sum());
}

/// The log-likelihood's derivative by each row's log odds, and its second derivative negated.
struct RowDerivatives {
  RowDerivatives(const Vector& log_odds, Index cases, const Vector& weights);

  Vector slopes;
  Vector curvatures;
  double log_likelihood = 0;
};

}  // namespace rocsmith
