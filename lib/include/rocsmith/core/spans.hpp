#pragma once

#include <cstddef>
#include <span>

namespace rocsmith {

using Values = std::span<const double>;
using MutableValues = std::span<double>;

/// An empty span of weights means that every row weighs 1.
inline double weight_at(Values weights, std::size_t row) { return weights.empty() ? 1.0 : weights[row]; }

}  // namespace rocsmith
