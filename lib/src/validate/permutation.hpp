#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

/// Repeats every method's cross-validation with the outcomes shuffled, and fills in the comparison's
/// permutation p-values or, for a shard, its part.
void test_by_permutation(const Sample& sample, const std::vector<Recipe>& recipes,
                         const CompareOptions& options, Comparison& comparison, const Execution& execution);

}  // namespace rocsmith
