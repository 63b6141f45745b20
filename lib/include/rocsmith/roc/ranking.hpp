#pragma once

#include <cstdint>
#include <vector>

#include "rocsmith/roc/scores.hpp"

namespace rocsmith {

/// Both classes from the highest score down, each row knowing where it stands in the other class. It is
/// sorted once, and then serves any weighting of the rows.
struct Ranking {
  struct Member {
    /// In a Sample's order.
    std::uint32_t row;
    /// How many rows of the other class score higher, and how many score at least as high.
    std::uint32_t others_above;
    std::uint32_t others_not_below;
  };

  explicit Ranking(const Scores& scores);

  /// The ranking of MirroredScores, with the rows numbered as here.
  [[nodiscard]] Ranking mirrored() const;

  std::vector<Member> cases;
  std::vector<Member> controls;
  /// By row. Empty if all are 1.
  std::vector<double> weights;

 private:
  Ranking() = default;
};

/// The weight of the first 0, 1, 2, ... members.
std::vector<double> running_weights(const std::vector<Ranking::Member>& members, Values weights);

}  // namespace rocsmith
