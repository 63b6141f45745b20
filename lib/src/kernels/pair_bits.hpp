#pragma once

#include <cstdint>

#include "rocsmith/core/spans.hpp"

// Sets of case-control pairs, with one bit for each. Word w of case i is at w * cases + i, and holds the
// controls from 64 w on. The cases are padded to a multiple of `case_block`.
namespace rocsmith::kernels {

inline constexpr std::size_t case_block = 32;

using Bits = std::span<const std::uint64_t>;

/// The pairs in which the control scores higher or, with `or_level`, the same.
void mark_controls_ahead(Values cases, Values controls, bool or_level, std::span<std::uint64_t> pairs);

/// A case with k controls ahead earns `first - k`, held between 0 and `most`.
struct Ramp {
  double first;
  double most;
};

/// What the cases earn, each times its weight. Only the controls in `counted` are looked at.
double sum_of_credits(Bits pairs, Values case_weights, Bits counted, Ramp credit);

}  // namespace rocsmith::kernels
