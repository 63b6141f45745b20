#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// Tells, much faster than a fit, that no linear combination of a few markers can reach a value. A screen
/// asks it of every panel.
class ReachTest {
 public:
  ReachTest(const Design& design, const RankObjective& objective);

  /// False only if it is certain that no combination reaches `value`.
  [[nodiscard]] bool may_reach(std::span<const Index> panel, double value, const Execution& execution) const;

 private:
  /// Whatever the weights, if their signs are fixed then a control that leads a case in every marker stays
  /// ahead.
  [[nodiscard]] bool some_signs_may_reach(std::span<const Index> panel, double value) const;

  const Design& design_;
  const RankObjective& objective_;
  std::size_t cases_ = 0;
  std::size_t words_ = 0;
  /// For each marker, sign and case, the set of controls ahead. Empty where the test does not apply.
  std::vector<std::uint64_t> ahead_;
  bool ties_count_half_ = false;
  /// A case's share of the measure, by twice the number of controls ahead of it.
  std::vector<double> credits_;
};

}  // namespace rocsmith
