#pragma once

#include "search/cone_bound.hpp"

namespace rocsmith {

/// What is known, without a fit, of the best that a panel's linear combinations can do.
struct Reach {
  /// Some combination does at least this well.
  double attained = -HUGE_VAL;
  /// None does better. It is minus infinity if none reaches the bar that was asked about.
  double bound = -HUGE_VAL;
};

/// Halves cones of weights until their bounds fall below a bar, on several sets of rows at once. A screen
/// asks it of every panel. One per thread.
class ReachTest {
 public:
  static constexpr std::size_t most_sets = 64;
  static constexpr std::size_t largest_panel = 6;

  /// It gives up on a panel after about `most_cones`.
  ReachTest(const Design& design, const RankObjective& objective, std::span<const TrainingRows> sets,
            int most_cones);
  [[nodiscard]] ReachTest copy() const { return {cones_->copy(), most_cones_}; }

  /// One for each set of rows, as `bars` has.
  const std::vector<Reach>& of(std::span<const Index> panel, Values bars);

 private:
  using Weights = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, largest_panel>;
  struct Cone {
    std::array<std::size_t, largest_panel> corners{};
    /// A bit for each set of rows on which it still matters.
    std::uint64_t open = 0;
    std::array<double, most_sets> bounds;
    /// How far it rises above what it must beat, summed over those sets.
    double promise = 0;
  };

  ReachTest(std::unique_ptr<ConeBound> cones, int most_cones)
      : cones_(std::move(cones)), most_cones_(most_cones) {}

  void set_corner(std::size_t corner, const Weights& weights);
  void assess(Cone& cone);
  void explore(Cone& cone, std::size_t depth);
  void try_weights(const Weights& weights, std::uint64_t sets);

  std::unique_ptr<ConeBound> cones_;
  int most_cones_;
  int cones_left_ = 0;
  std::size_t size_ = 0;
  Values bars_;
  std::vector<Weights> corners_;
  std::vector<Reach> reaches_;
};

/// False only if it is certain that no combination of the design's markers reaches `value`. It is slower than
/// a ReachTest, and quicker than a fit.
bool may_reach(const Design& design, const RankObjective& objective, double value,
               const Execution& execution);

}  // namespace rocsmith
