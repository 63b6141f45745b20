#include "roc/spread.hpp"

#include <cmath>

#include "kernels/column.hpp"
#include "kernels/order.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

Moments moments(Values values, Values weights) {
  // Measured from the first value, so that a constant has an SD of exactly zero.
  const double mass = weights.empty() ? static_cast<double>(values.size()) : as_vector(weights).sum();
  const double mean = kernels::clipped_sum(values, weights, values[0], HUGE_VAL) / mass;
  const double squares = kernels::sum_of_squares(values, weights, values[0], mean);
  return {values[0] + mean, std::sqrt(squares / (mass > 1.5 ? mass - 1 : mass))};
}

double robust_spread(Values values, double centre) {
  constexpr double normal_consistency = 1.4826;
  const Vector distances = (as_vector(values).array() - centre).abs();
  const std::size_t differing = kernels::count_above(view(distances), 0);
  if (differing == 0) return 0;
  return normal_consistency * kernels::select_descending(view(distances), (differing - 1) / 2);
}

}  // namespace rocsmith
