#pragma once

#include "rocsmith/core/estimate.hpp"

namespace rocsmith::repeated {

/// A standard error or a distance from a bound this small is rounding.
inline constexpr double negligible = 1e-12;

/// Intervals and tests by Student's t. `width` is the largest that an area can be.
class StudentIntervals {
 public:
  StudentIntervals(double df, double level);

  /// On the logit scale, which keeps the limits within the possible range.
  [[nodiscard]] Estimate area(double estimate, double se, double width) const;
  [[nodiscard]] Estimate difference(double estimate, double se, double width) const;

 private:
  double df_;
  double quantile_;
};

/// Welch's degrees of freedom, for variances that fall with the number of progressors.
double welch_df(double first_progressors, double second_progressors);

}  // namespace rocsmith::repeated
