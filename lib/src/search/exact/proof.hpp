#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Branch and bound over the open cells of a design with three or four markers, for anything above `floor`.
/// The weights are empty if nothing is. If `budget` (in pair comparisons) runs out first, the result has an
/// upper bound. The work done is taken from `budget`.
Solution search_cells(const Design& design, const RankObjective& objective, double floor, double& budget,
                      const Execution& execution);

}  // namespace rocsmith
