#pragma once

#include <cstdint>

#include "rocsmith/core/spans.hpp"

namespace rocsmith::kernels {

/// out[i] = the sum of masses[j] over all j < i with ranks[j] < ranks[i]. `ranks` is a permutation.
void mass_before_in_both(std::span<const std::uint32_t> ranks, Values masses, MutableValues out);

}  // namespace rocsmith::kernels
