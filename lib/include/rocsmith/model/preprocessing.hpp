#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/sample.hpp"
#include "rocsmith/model/expression.hpp"

namespace rocsmith {

enum class Transform { none, log, automatic };

Transform transform_named(std::string_view name);
std::string name_of(Transform transform);

/// What is done to one marker's value before it is multiplied by its coefficient.
struct MarkerRule {
  /// Stands in for a missing value. Without it, such a subject gets no score.
  std::optional<double> if_missing = {};
  /// Stand in for a value beyond a limit that is not stated. They lie beyond every measured training value.
  std::optional<double> if_below_limit = {};
  std::optional<double> if_above_limit = {};
  Expression expression = {};

  /// NaN for a gap that the rule cannot fill.
  [[nodiscard]] double apply(double value) const;
  /// sums += coefficient * apply(values), without fused operations, as an exported formula adds a term.
  void add_multiple(double coefficient, Values values, MutableValues sums) const;
  bool operator==(const MarkerRule&) const = default;
};

struct PreprocessOptions {
  Transform transform = Transform::none;
  bool impute_median = false;
};

/// One rule for each marker, learned from these rows alone and without their outcomes.
std::vector<MarkerRule> learn_rules(const Sample& sample, const PreprocessOptions& options);

/// Empty if the rules would change nothing, which spares a copy.
std::optional<Sample> apply_rules(const Sample& sample, const std::vector<MarkerRule>& rules);

/// How far past a limit its stand-in lies, where halving cannot serve: a tenth of the measured values' span.
double step_beyond(double least, double greatest);

/// The third standardised moment.
double skewness(Values values);

/// Marker j, with any values beyond a limit filled in as a model would.
Vector filled_values(const Sample& sample, Index j);

}  // namespace rocsmith
