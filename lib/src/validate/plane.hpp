#pragma once

#include <array>

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

/// What can be seen of a panel of two markers: its subjects, how several fits divide them, and the measures
/// for every mix of the two.
struct MarkerPlane {
  struct Line {
    std::string name;
    Model model;
    /// Its place in `profile`, and its target's value there. Empty unless it is straight on these axes.
    std::optional<std::array<double, 2>> angle_and_value = {};
  };

  Target target;
  /// The axes' rules, with the scales of the first model that uses both markers.
  std::vector<MarkerRule> rules;
  /// After those rules. Of a large sample, some rows drawn at random.
  Sample shown;
  bool is_part = false;
  /// Whether other objectives were fitted to `shown`, for comparison.
  bool has_rivals = false;
  std::vector<Line> lines = {};
  /// For each angle in degrees, each of `target.shown` as a share of its greatest value.
  std::vector<std::pair<double, std::vector<double>>> profile = {};
};

/// For one model, with the logistic and the target's objectives as rivals. Empty unless it or the sample has
/// just two markers.
std::optional<MarkerPlane> plane_of(const Model& model, const std::string& method, const Target& target,
                                    const Sample& sample, const MethodOptions& options,
                                    const Execution& execution);

/// For each method that has a formula. Empty unless the sample has just two markers.
std::optional<MarkerPlane> plane_of(const Comparison& comparison, const Sample& sample,
                                    const MethodOptions& options, const Execution& execution);

}  // namespace rocsmith
