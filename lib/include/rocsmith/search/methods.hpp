#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// The design has at least one marker, and none is constant or repeated.
struct MethodProblem {
  const Design& design;
  const Target& target;
  RandomStream random;
  const Execution& execution;
};

/// A way to make a score that is not one objective under one optimizer.
struct MethodEntry {
  std::string name;
  std::string summary;
  /// Empty for the forest, which has no weights.
  std::function<Solution(const MethodProblem&)> run;
  bool gives_log_odds = false;
  /// Whether it takes logs of skewed markers unless told otherwise.
  bool chooses_transforms = false;
};

/// Copy it and add a row to register a method of your own.
const std::vector<MethodEntry>& built_in_methods();

/// Whether there are so many subjects of each class that shrinking and averaging have nothing left to add.
bool is_plentiful(const Design& design);

Solution fit_auto(const MethodProblem& problem);
Solution fit_discriminant(const MethodProblem& problem);

}  // namespace rocsmith
