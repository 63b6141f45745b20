#pragma once

#include "rocsmith/search/optimizer.hpp"
#include "search/exact/arc.hpp"

namespace rocsmith {

/// Exact searches of a rank objective over the combinations of two weight vectors. Each returns the middle of
/// the widest optimal arc; if nothing reaches `floor`, the weights are empty and the value is minus infinity.
class LineSearch {
 public:
  LineSearch(const Design& design, const RankObjective& objective, const Execution& execution);

  /// The whole great circle. The arc's angle is measured after multiplying the two coefficients by `scale`.
  [[nodiscard]] Solution around(const Vector& first, const Vector& second, double floor,
                                Direction scale = {1, 1}) const;
  /// Positive combinations only.
  [[nodiscard]] Solution between(const Vector& first, const Vector& second, double floor) const;

  /// A gain smaller than this is rounding.
  [[nodiscard]] static double resolution();

 private:
  [[nodiscard]] Solution search(const Vector& first, const Vector& second, std::span<const int> quadrants,
                                double floor, Direction scale) const;

  const Design& design_;
  const RankObjective& objective_;
  const Execution& execution_;
  Vector rounding_;
};

}  // namespace rocsmith
