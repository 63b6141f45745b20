#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// How one language writes the parts of an expression: formats whose argument {x} is the marker's value.
struct Notation {
  std::string_view log;
  /// Also has {low}.
  std::string_view at_least;
  /// Also has {low} and {high}.
  std::string_view clip;
  /// For a language in which the value must be worked out only once: {body}, with `x` standing for {x}.
  std::string_view let = {};
  /// Significant digits, or 0 for as many as give the same number back.
  int digits = 0;
};

/// What a term makes of its marker's value, once any gap is filled. A new kind is one more alternative of
/// `form`, written with the parts of Notation.
struct Expression {
  struct Plain {
    bool operator==(const Plain&) const = default;
  };
  /// ln(max(x, floor)). The floor is half the least positive training value.
  struct Log {
    double floor;
    bool operator==(const Log&) const = default;
  };
  /// Straight lines between the knots, and flat beyond them.
  struct Curve {
    static constexpr std::size_t most_knots = 8;
    /// Ascending, in the marker's own units.
    std::vector<double> knots;
    std::vector<double> heights;
    /// The lines are straight against ln(x).
    bool on_log_scale = false;

    [[nodiscard]] double scaled(double x) const { return on_log_scale ? std::log(x) : x; }
    bool operator==(const Curve&) const = default;
  };
  std::variant<Plain, Log, Curve> form = Plain{};
  /// First, a value beyond these is held at the nearer one. A curve has its end knots instead.
  std::optional<std::array<double, 2>> clip = {};

  [[nodiscard]] bool is_plain() const { return std::holds_alternative<Plain>(form) && !clip; }
  [[nodiscard]] const Curve* curve() const { return std::get_if<Curve>(&form); }
  /// Also for a curve on the log scale.
  [[nodiscard]] bool is_log() const {
    return curve() != nullptr ? curve()->on_log_scale : floor().has_value();
  }
  /// As a model file has it.
  [[nodiscard]] const char* name() const { return std::array{"none", "log", "curve"}.at(form.index()); }
  [[nodiscard]] std::optional<double> floor() const;

  [[nodiscard]] double of(double x) const;
  /// As text, with `x` for the marker's value.
  [[nodiscard]] std::string written(std::string_view x, const Notation& notation) const;
  bool operator==(const Expression&) const = default;
};

enum class Transform { none, log, automatic, curve };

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

// What a marker's training values say about which new values to believe.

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

struct Term {
  /// A column, or the name of what `formula` computes.
  std::string marker;
  MarkerRule rule;
  /// Per unit of the marker, after its rule. A curve's is 1: its heights are its part of the score.
  double coefficient = 0;
  /// Per training SD, scaled so that the model's coefficients have length 1.
  double standardised = 0;
  /// Of the training values, after the rule.
  double mean = 0;
  double sd = 0;
  TrainingRange range = {};
  /// In a model that has inputs, how the term comes from them, such as "HE4/creatinine".
  std::string formula = {};
};

}  // namespace rocsmith
