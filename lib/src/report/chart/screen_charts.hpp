#pragma once

#include "rocsmith/report/chart/chart.hpp"
#include "validate/leading_pairs.hpp"

namespace rocsmith {

/// One objective against another over the panels, and a heat map of pairs. `markers` is how many were
/// screened.
void add_screen_charts(std::vector<Chart>& charts, const Screen& result, const LeadingPairs& pairs,
                       std::size_t markers);

}  // namespace rocsmith
