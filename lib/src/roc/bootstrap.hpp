#pragma once

#include <vector>

#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/roc/influence.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// Resamples clusters within strata, and measures every ranking on each resample. There is one matrix for
/// each measure, with a row for each replicate and a column for each ranking. Nothing is sorted again.
std::vector<Matrix> bootstrap(const std::vector<Ranking>& rankings, const Clusters& clusters,
                              const std::vector<Measure>& measures, const OperatingRange& range,
                              int replicates, RandomStream random, const Execution& execution);

/// Checks a --bootstrap count.
void check_replicates(int replicates);

}  // namespace rocsmith
