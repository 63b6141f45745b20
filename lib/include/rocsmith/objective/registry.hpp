#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rocsmith/objective/objective.hpp"

namespace rocsmith {

struct ObjectiveEntry {
  std::string name;
  std::string summary;
  /// The measure that it is or smooths, which also says which parts of the range it reads.
  std::optional<Measure> measure;
  /// Whether `make` returns a SmoothObjective.
  bool smooth = false;
  /// ROC objectives ignore the score's scale, so its spread is held at 1. A likelihood takes an intercept
  /// instead.
  bool scale_free = true;
  /// The default bandwidth falls as the number of subjects to this power.
  double bandwidth_power = 0;
  std::function<std::unique_ptr<Objective>(const OperatingRange&)> make;
  /// It is logistic regression's likelihood, which Newton's method maximises directly.
  bool is_logistic = false;

  [[nodiscard]] bool has_bandwidth() const { return smooth && scale_free; }
};

/// Copy it and add a row to register an objective of your own.
const std::vector<ObjectiveEntry>& built_in_objectives();

}  // namespace rocsmith
