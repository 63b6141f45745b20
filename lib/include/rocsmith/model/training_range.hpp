#pragma once

#include <array>
#include <optional>

#include "rocsmith/core/sample.hpp"

// What a marker's training values say about which new values to believe.
namespace rocsmith {

/// Negative numbers that laboratories write for a missing value.
inline constexpr std::array negative_codes{-1.0,   -9.0,   -77.0,  -88.0,  -98.0,  -99.0,   -99.9,
                                           -777.0, -888.0, -998.0, -999.0, -999.9, -9999.0, -99999.0};

/// Its numbers are rounded, so that none is a subject's own value.
struct TrainingRange {
  /// A value outside these lies far from every training value.
  std::array<double, 2> plausible{-largest_marker_value, largest_marker_value};
  /// They hold the middle 80% of each class's values other than zero. Empty if there are too few of those.
  std::optional<std::array<double, 2>> usual = {};
  /// Zero or a little less, for an amount: a marker that is logged, or is skewed, or lies far above zero.
  std::optional<double> least_possible = {};

  [[nodiscard]] bool is_far(double value) const { return value < plausible[0] || value > plausible[1]; }
  [[nodiscard]] bool is_impossible(double value) const;
  /// Every training value was 0 or 1.
  [[nodiscard]] bool is_binary() const { return plausible == std::array{0.0, 1.0}; }
};

/// Whether most of many markers have negative values, as in a table of log ratios. The others then could too.
bool is_on_signed_scale(const Sample& sample);

/// `values` has the cases first, and may have gaps.
TrainingRange learn_range(Values values, Index cases, bool logged, bool on_signed_scale);

/// For a model that records only the mean and SD of each term.
TrainingRange range_from_moments(double mean, double sd, bool logged);

/// Whether so many of a batch's measured values lie so far to one side that its units must differ. `markers`
/// is how many the model has, each of which could look odd by chance.
bool suggests_other_units(const TrainingRange& range, Values batch, std::size_t markers);

}  // namespace rocsmith
