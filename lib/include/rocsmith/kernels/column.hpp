#pragma once

#include "rocsmith/core/spans.hpp"

// The passes over one marker that put it on a working scale. Empty weights are all 1.
namespace rocsmith::kernels {

/// The sum of weight * (x - centre), each difference clipped at `limit` either way.
double clipped_sum(Values x, Values weights, double centre, double limit);

/// The sum of weight * ((x - origin) - mean)^2.
double sum_of_squares(Values x, Values weights, double origin, double mean);

/// out = (x - centre) / scale, clipped at `limit` either way.
void standardise(Values x, double centre, double scale, double limit, MutableValues out);

/// The least value above `floor`, or infinity. NaN is passed over.
double least_above(Values x, double floor);

}  // namespace rocsmith::kernels
