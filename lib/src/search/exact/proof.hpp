#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Near a perfect value, a few hard cases decide what can be reached. True if, with full credit for all the
/// other cases, no combination of the three or four markers beats `floor`. False proves nothing.
bool hard_cases_rule_out(const Design& design, const RankObjective& objective, double floor, double& budget,
                         const Execution& execution);

/// Branch and bound over the open cells of a design with three or four markers, for anything above `floor`.
/// The weights are empty if nothing is. If `budget` (in pair comparisons) runs out first, the result has an
/// upper bound. The work done is taken from `budget`.
Solution search_cells(const Design& design, const RankObjective& objective, double floor, double& budget,
                      const Execution& execution);

}  // namespace rocsmith
