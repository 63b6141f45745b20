#pragma once

#include <cstdint>

#include "rocsmith/core/spans.hpp"

namespace rocsmith::kernels {

/// One bit for each of at most 64 values.
struct Comparison {
  std::uint64_t above;
  std::uint64_t below;
};
Comparison compare_bits(Values values, double pivot);

/// Each set holds `words` rows of out.size() words. out[i] counts the bits of column i that all the sets
/// share.
void count_common_bits(std::span<const std::uint64_t* const> sets, std::size_t words,
                       std::span<std::uint64_t> out);

}  // namespace rocsmith::kernels
