#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Near a perfect value, a few hard cases decide what can be reached. True if, with full credit for all the
/// other cases, no combination of the three or four markers beats `floor`. False proves nothing.
bool hard_cases_rule_out(const Design& design, const RankObjective& objective, double floor, double& budget,
                         const Execution& execution);

}  // namespace rocsmith
