#pragma once

#include "rocsmith/validate/screen.hpp"
#include "search/cone_bound.hpp"

namespace rocsmith {

/// A ranking of the panels by the target's value on some training rows.
struct Race {
  TrainingRows rows;
  std::size_t places = 1;
  /// Best first, each with its fit.
  std::vector<RankedPanel> best = {};
};

/// Fills in each race's best panels, and returns how many panels this shard has. Those that cannot take a
/// place are dismissed without a fit.
std::uint64_t find_best_panels(const Sample& sample, const Recipe& recipe, const std::vector<Index>& markers,
                               const ScreenOptions& options, std::span<Race> races,
                               const Execution& execution);

}  // namespace rocsmith
