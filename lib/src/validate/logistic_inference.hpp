#pragma once

#include "rocsmith/validate/fit_panel.hpp"

// Classical inference for a plain logistic regression whose terms were named beforehand.
namespace rocsmith {

struct LogisticCovariance {
  /// Of the intercept, and then of each column's coefficient.
  Matrix matrix;
  /// With clusters, one fewer than their number; otherwise infinite.
  double degrees_of_freedom;
};

/// At the fitted `log_odds`. With clusters it is the sandwich. The columns must be independent.
LogisticCovariance logistic_covariance(const Sample& terms, const Vector& log_odds);

/// Whether the other markers add to those of `base`, after the recipe's logs and fills.
NestedTest test_added_markers(const Sample& sample, const std::vector<Index>& base,
                              PreprocessOptions preprocess, const Execution& execution);

/// Fills in the fit's table of coefficients.
void add_coefficient_table(PanelFit& fit, const Sample& sample, const Recipe& recipe,
                           std::optional<int> replicates, const Execution& execution);

}  // namespace rocsmith
