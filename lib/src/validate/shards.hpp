#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

// What a screen and a permutation test share when their work is split.

void check_shard(int shard, int shards);

/// Differs if the data, the methods, the folds, the version or `settings` do.
std::string fingerprint_of(const Sample& sample, const std::vector<Recipe>& recipes, const FoldPlan& plan,
                           std::string settings);

[[noreturn]] void refuse_foreign_shard();
void require_each_shard_once(const std::vector<int>& done, int shards);

/// Repeats every method's cross-validation with the outcomes shuffled, and fills in the comparison's
/// permutation p-values or, for a shard, its part.
void test_by_permutation(const Sample& sample, const std::vector<Recipe>& recipes,
                         const CompareOptions& options, Comparison& comparison, const Execution& execution);

}  // namespace rocsmith
