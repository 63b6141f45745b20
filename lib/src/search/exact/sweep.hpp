#pragma once

#include <vector>

#include "rocsmith/core/execution.hpp"
#include "rocsmith/objective/objective.hpp"
#include "search/exact/arc.hpp"

namespace rocsmith {

/// Two values of a rank objective that differ by less than this are the same but for rounding.
inline constexpr double same_value = 2e-14;

/// An open range of positions over which the objective is constant.
struct Piece {
  double from;
  double to;
};

struct SweepResult {
  double value = 0;
  /// Every piece that attains the value, in order. Empty if nothing reaches the floor.
  std::vector<Piece> pieces;
  std::int64_t evaluations = 0;
};

/// The true maximum over the open arcs of the given quadrants, if it is at least `floor`. Arcs that cannot
/// hold it are dismissed by a bound, so memory stays linear in the rows. Slivers that exist only through
/// rounding do not count.
SweepResult sweep(const Plane& plane, const RankObjective& objective, std::span<const int> quadrants,
                  double floor, const Execution& execution);

struct OptimalArc {
  Direction middle;
  double radians;
};

/// The widest run of adjoining pieces. Angles are measured after multiplying the two weights by `scale`.
OptimalArc widest_arc(const std::vector<Piece>& pieces, Direction scale);

}  // namespace rocsmith
