#pragma once

#include "search/metric.hpp"
#include "search/searches.hpp"

namespace rocsmith {

/// The best of cos(g) * first + sin(g) * second, for evenly spaced g over the whole circle. With `refine`,
/// the best angle is then tuned between its neighbours.
Solution best_on_grid(const Problem& problem, const Metric& metric, const Vector& first, const Vector& second,
                      int points, bool refine);

}  // namespace rocsmith
