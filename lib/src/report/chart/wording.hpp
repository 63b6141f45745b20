#pragma once

#include "rocsmith/report/page.hpp"

namespace rocsmith {

/// The user's own words for the figures.
struct Wording {
  /// Each is "FIGURE=TEXT", or only the text for the first figure.
  std::vector<std::string> titles;
  std::vector<std::string> x_labels;
  std::vector<std::string> y_labels;
  /// Each is "NAME=TEXT", for a marker, a method or a level wherever a figure names it.
  std::vector<std::string> labels;

  /// Throws InputError if an item reaches nothing.
  void apply_to(std::vector<Chart>& charts) const;
};

}  // namespace rocsmith
