#pragma once

#include "rocsmith/chart/chart.hpp"
#include "rocsmith/validate/screen.hpp"

namespace rocsmith {

/// One objective against another over the panels, and a heat map of pairs. A screen dismisses most panels
/// without a fit, so what it did not keep is fitted here, for as many markers as take a few seconds.
void add_screen_charts(std::vector<Chart>& charts, const Screen& result, const Sample& sample,
                       const ScreenOptions& options, const Execution& execution);

}  // namespace rocsmith
