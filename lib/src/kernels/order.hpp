#pragma once

#include <cstdint>
#include <vector>

#include "rocsmith/core/spans.hpp"

// Sorting and selection. Only finite_extent accepts NaN.
namespace rocsmith::kernels {

/// -0.0 comes back as 0.0.
void sort_ascending(MutableValues values);

/// The positions of `values` from the least to the greatest; equal values keep their order.
void order_ascending(Values values, std::vector<std::uint32_t>& order);

/// The value with `rank` others above it in sorted order: rank 0 is the largest. Linear time.
double select_descending(Values values, std::size_t rank);

double median(Values values);

std::size_t count_above(Values values, double threshold);

struct Extent {
  double least;
  double greatest;
};
Extent extent(Values values);
/// This one passes over NaN and infinities. If nothing is left, the least is above the greatest.
Extent finite_extent(Values values);

}  // namespace rocsmith::kernels
