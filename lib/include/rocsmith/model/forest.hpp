#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

struct ForestScores {
  /// Each from the trees that were grown without the row's subject.
  Vector out_of_bag;
  Vector others;
};

/// A random forest's share of cases for its training rows, and for the rows of `others`. As ranger's
/// probability forest: 500 trees, the square root of the markers tried at each split, and no node of 10 or
/// fewer is split. Whole subjects are resampled. The trees are not kept, since only a comparison uses them.
ForestScores forest_scores(const Sample& training, const Matrix& others, RandomStream random,
                           const Execution& execution);

}  // namespace rocsmith
