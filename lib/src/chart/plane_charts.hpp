#pragma once

#include "rocsmith/chart/chart.hpp"
#include "rocsmith/model/recipe.hpp"

// What can be seen of a panel of two markers.
namespace rocsmith {

using NamedModels = std::vector<std::pair<std::string, Model>>;

/// For a sample of two markers: the subjects with each model's boundary, and the measures at each angle. The
/// axes take the rules of the first model that uses both markers. `rivals` are objectives to fit besides.
void add_plane_charts(std::vector<Chart>& charts, const Sample& sample, NamedModels models,
                      const std::vector<std::string>& rivals, const Recipe& recipe,
                      const Execution& execution);

}  // namespace rocsmith
