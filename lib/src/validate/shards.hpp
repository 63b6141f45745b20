#pragma once

#include "rocsmith/validate/cross_validation.hpp"

// What a screen and a permutation test share when their work is split.
namespace rocsmith {

void check_shard(int shard, int shards);

/// Differs if the data, the methods, the folds, the version or `settings` do.
std::string fingerprint_of(const Sample& sample, const std::vector<Recipe>& recipes, const FoldPlan& plan,
                           std::string settings);

[[noreturn]] void refuse_foreign_shard();
void require_each_shard_once(const std::vector<int>& done, int shards);

}  // namespace rocsmith
