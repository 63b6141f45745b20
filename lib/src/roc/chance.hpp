#pragma once

#include <cstddef>

#include "rocsmith/roc/target.hpp"

// What chance alone would give, for scores without ties. Ties make these p-values larger than they need be.
namespace rocsmith {

/// The largest value that the measure can take.
double greatest_value(Measure measure, const OperatingRange& range);

/// Its mean for a useless score.
double chance_value(const RocWindow& window, std::size_t controls);

/// The chance that a useless score reaches `value` or more: exact for a point; for an area, from the beta
/// distribution with the exact mean and variance; for Youden's index, the one-sided Kolmogorov-Smirnov limit.
double p_against_chance(Measure measure, const OperatingRange& range, double value, std::size_t cases,
                        std::size_t controls);

/// With `allowed` of `controls` above the threshold, the chance that its true specificity is below
/// `specificity`.
double chance_of_shortfall(double specificity, std::size_t controls, std::size_t allowed);

/// The fewest controls with which a specificity can be assured with this confidence.
std::size_t controls_to_assure(double specificity, double confidence);

/// The most false positives that still assure it (Tong, Feng and Li 2018). Needs that many controls.
std::size_t assured_false_positives(double specificity, double confidence, std::size_t controls);

}  // namespace rocsmith
