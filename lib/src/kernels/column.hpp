#pragma once

#include "rocsmith/core/spans.hpp"

// The passes over one marker that put it on a working scale, or into a score. Empty weights are all 1.
namespace rocsmith::kernels {

/// The sum of weight * (x - centre), each difference clipped at `limit` either way.
double clipped_sum(Values x, Values weights, double centre, double limit);

/// The sum of weight * ((x - origin) - mean)^2.
double sum_of_squares(Values x, Values weights, double origin, double mean);

/// out = (x - centre) / scale, clipped at `limit` either way.
void standardise(Values x, double centre, double scale, double limit, MutableValues out);

/// out = ln(max(x, floor)), to within a few bits. That serves for making choices, but not for a stored score.
void logs(Values x, double floor, MutableValues out);

/// The score test's chi-squared for x held between two limits, given the null model's derivatives by row.
double clipped_score_test(Values x, double low, double high, Values slopes, Values curvatures);

/// The least value above `floor`, or infinity. NaN is passed over.
double least_above(Values x, double floor);

/// What takes the place of NaN, of minus infinity and of plus infinity.
struct StandIns {
  double missing;
  double below;
  double above;
};

/// sums += factor * x, rounded after each operation.
void add_multiple(double factor, Values x, StandIns stand_ins, MutableValues sums);

}  // namespace rocsmith::kernels
