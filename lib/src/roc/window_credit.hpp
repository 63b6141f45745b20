#pragma once

#include <algorithm>

#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// What one case adds to a window's measure, given the controls above it and tied with it.
class WindowCredit {
 public:
  WindowCredit(const RocWindow& window, double controls)
      : is_point_(window.is_point()),
        from_(window.from * controls),
        to_(is_point_ ? with_slack(window.to * controls) : window.to * controls),
        unit_(is_point_ ? 1 : controls) {}

  double operator()(double above, double tied) const {
    if (is_point_) return above + tied <= to_ ? 1 : 0;
    if (tied == 0) return std::min(std::max(to_ - above, 0.0), to_ - from_);
    // The polygon crosses a tie diagonally, as if the case were spread evenly through it.
    const double before = std::clamp(from_ - above, 0.0, tied);
    const double within = std::clamp(to_ - above, 0.0, tied) - before;
    return (before * (to_ - from_) + within * (to_ - above - before - within / 2)) / tied;
  }

  /// The measure is the mean credit divided by this.
  [[nodiscard]] double unit() const { return unit_; }

 private:
  bool is_point_;
  double from_;
  double to_;
  double unit_;
};

}  // namespace rocsmith
