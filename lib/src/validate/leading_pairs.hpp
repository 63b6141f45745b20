#pragma once

#include "rocsmith/validate/screen.hpp"

namespace rocsmith {

/// A screen dismisses most panels without a fit. These are further screens that fit every pair, among as many
/// of the leading markers as take a few seconds.
struct LeadingPairs {
  struct Part {
    std::vector<std::string> markers;
    Screen screen;
  };

  /// Under a second objective, if the screen had only one.
  std::optional<Part> contest;
  /// With every pair's value kept, if there are three markers or more.
  std::optional<Part> ranked;
};

LeadingPairs leading_pairs(const Screen& result, const Sample& sample, const ScreenOptions& options,
                           const Execution& execution);

}  // namespace rocsmith
