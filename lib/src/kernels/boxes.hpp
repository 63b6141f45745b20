#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rocsmith/kernels/order.hpp"

// The score axis cut into boxes 2 wide. Between two boxes the sigmoid is a polynomial in the two positions.
namespace rocsmith::kernels {

inline constexpr std::size_t box_terms = 12;
/// Between boxes further apart than this the sigmoid is within 1e-12 of 0 or 1.
inline constexpr int box_reach = 14;

/// Aligned, so that no vector of terms straddles two cache lines.
struct alignas(32) Polynomial : std::array<double, box_terms> {};
using BoxCoupling = std::array<Polynomial, box_terms>;

/// Entry [d + box_reach][l][k] is the coefficient of x^k y^l in s(2d + x - y), for x and y in [-1, 1].
const std::array<BoxCoupling, 2 * box_reach + 1>& box_couplings();

/// Only occupied boxes are kept, since one outlier can stretch the axis without limit.
struct Boxes {
  explicit Boxes(Values scores);

  /// Each box's lower edge, ascending.
  std::vector<double> edges;
  /// Each score's box.
  std::vector<std::uint32_t> of_score;
};

}  // namespace rocsmith::kernels
