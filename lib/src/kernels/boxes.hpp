#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "kernels/order.hpp"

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
class Boxes {
 public:
  explicit Boxes(Values scores);

  /// Each box's lower edge, ascending.
  [[nodiscard]] const std::vector<double>& edges() const { return edges_; }

  /// For `count` scores from `first` on, writes the box of each, and its position there from -1 to 1.
  void locate(std::size_t first, std::size_t count, std::uint32_t* __restrict boxes,
              double* __restrict positions) const {
    const double* scores = &scores_[first];
    if (box_at_.empty()) {
      std::copy_n(&of_score_[first], count, boxes);
      for (std::size_t i = 0; i < count; ++i) positions[i] = (scores[i] - edges_[boxes[i]]) - 1;
      return;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::int32_t place = place_of(scores[i]);
      boxes[i] = static_cast<std::uint32_t>(place);
      positions[i] = (scores[i] - edge_at(place)) - 1;
    }
    for (std::size_t i = 0; i < count; ++i) boxes[i] = box_at_[boxes[i]];
  }

 private:
  [[nodiscard]] std::int32_t place_of(double score) const {
    return static_cast<std::int32_t>(0.5 * (score - origin_));
  }
  [[nodiscard]] double edge_at(std::int32_t place) const { return origin_ + 2.0 * place; }

  Values scores_;
  double origin_ = 0;
  std::vector<double> edges_;
  /// The box at each place along the axis if that is short enough to list, or else the box of each score.
  std::vector<std::uint32_t> box_at_;
  std::vector<std::uint32_t> of_score_;
};

}  // namespace rocsmith::kernels
