#pragma once

#include "rocsmith/core/spans.hpp"

namespace rocsmith {

struct Moments {
  double mean = 0;
  double sd = 0;
};

/// The weights count subjects, so the variance's divisor is their sum less one.
Moments moments(Values values, Values weights = {});

/// The median distance from `centre` among the values that differ from it, scaled to match a normal SD.
/// It ignores outliers and, unlike the usual MAD, is zero only if every value equals `centre`.
double robust_spread(Values values, double centre);

}  // namespace rocsmith
