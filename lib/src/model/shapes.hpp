#pragma once

#include "rocsmith/model/fit.hpp"

// The parts of a term that are learned with the outcome's help: its scale, its limits and its curve.

namespace rocsmith {

/// A marker's quantiles when the two classes weigh the same, so that a rare class is not all in one tail.
class BalancedQuantiles {
 public:
  BalancedQuantiles(const Sample& sample, Values values);

  /// The values that cut off this share from below and from above. Unless several subjects have it, each lies
  /// between two subjects' values, and so gives neither away.
  [[nodiscard]] std::array<double, 2> tails(double share) const;
  [[nodiscard]] std::size_t distinct() const { return levels_.size(); }

 private:
  struct Level {
    double value;
    double share = 0;
    double subjects = 0;
  };
  std::vector<Level> levels_;
};

/// The values as they are, or their logs to within a few bits. Any limits are not applied.
Vector on_scale(const Expression& scale, Values values);

/// The share of the subjects that a line's limits may cut off at each end, the usual one first.
inline constexpr std::array limit_shares{0.05, 0.01, 0.125};

/// Gives each marker limits, and keeps its log only if that serves. `filled` has no gaps, and its own units.
void choose_lines(const Sample& filled, const Target& target, std::vector<MarkerRule>& rules,
                  const Execution& execution);

/// Bends the lines where that earns its place. A curve rises on the whole, and always does if `constraints`
/// gives its marker a sign. Returns each term's coefficient, in log odds.
Vector learn_curves(const Sample& filled, const std::vector<Design::Scaling>& constraints,
                    std::vector<MarkerRule>& rules, const Execution& execution);

/// A sample's rules under a recipe, and the design that they give.
struct LearnedTerms {
  LearnedTerms(const Sample& sample, const Recipe& recipe, const Execution& execution);

  std::vector<MarkerRule> rules;
  /// Of the terms: each one's mean.
  Vector means;
  std::optional<Design> design;
};

/// For `--max-markers auto`: the smallest size whose panel, cross-validated within these rows, does not fall
/// detectably short of all the markers.
int smallest_sufficient_panel(const Sample& sample, Recipe recipe, const Execution& execution);

}  // namespace rocsmith
