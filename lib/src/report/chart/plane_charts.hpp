#pragma once

#include "rocsmith/report/chart/chart.hpp"
#include "validate/plane.hpp"

namespace rocsmith {

/// The subjects with each model's boundary, and the measures at each angle.
void add_plane_charts(std::vector<Chart>& charts, const MarkerPlane& plane);

}  // namespace rocsmith
