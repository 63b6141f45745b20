#pragma once

#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/core/spans.hpp"

namespace rocsmith {

/// The finite scores of one class, with optional weights.
struct ClassScores {
  Values values;
  Values weights = {};

  [[nodiscard]] std::size_t size() const { return values.size(); }
  [[nodiscard]] double mass() const {
    return weights.empty() ? static_cast<double>(values.size())
                           : std::accumulate(weights.begin(), weights.end(), 0.0);
  }
};

/// A view of the scores of both classes. Higher means case.
struct Scores {
  ClassScores cases;
  ClassScores controls;

  /// From rows in a Sample's order: the cases first.
  static Scores split(Values values, std::size_t cases, Values weights = {}) {
    if (weights.empty()) return {{values.first(cases)}, {values.subspan(cases)}};
    return {{values.first(cases), weights.first(cases)}, {values.subspan(cases), weights.subspan(cases)}};
  }

  [[nodiscard]] bool weighted() const { return !cases.weights.empty() || !controls.weights.empty(); }
};

/// A copy of some rows, numbered in a Sample's order and listed in that order.
class SomeScores {
 public:
  SomeScores(const Scores& scores, std::span<const std::ptrdiff_t> rows) {
    for (const std::size_t row : rows) {
      const bool is_case = row < scores.cases.size();
      const ClassScores& from = is_case ? scores.cases : scores.controls;
      const std::size_t i = is_case ? row : row - scores.cases.size();
      values_.push_back(from.values[i]);
      if (scores.weighted()) weights_.push_back(weight_at(from.weights, i));
      cases_ += is_case ? 1 : 0;
    }
  }

  [[nodiscard]] Scores view() const { return Scores::split(values_, cases_, weights_); }

 private:
  std::vector<double> values_;
  std::vector<double> weights_;
  std::size_t cases_ = 0;
};

/// The classes swapped and the scores negated, which turns specificity into sensitivity.
class MirroredScores {
 public:
  explicit MirroredScores(const Scores& scores)
      : original_(scores), cases_(negated(scores.controls.values)), controls_(negated(scores.cases.values)) {}

  [[nodiscard]] Scores view() const {
    return {{cases_, original_.controls.weights}, {controls_, original_.cases.weights}};
  }

 private:
  static std::vector<double> negated(Values values) {
    std::vector<double> result(values.begin(), values.end());
    for (double& value : result) value = -value;
    return result;
  }

  Scores original_;
  std::vector<double> cases_;
  std::vector<double> controls_;
};

enum class Measure { auc, pauc, tpf, specificity, pauc_sensitivity, youden };

/// Where on the ROC curve the measures look.
struct OperatingRange {
  double fpf = 0.1;
  double fpf_from = 0;
  double sensitivity = 0.9;
  double sensitivity_to = 1;
};

/// A range of false-positive fractions. Its measure is the area over it or, if it has no width, the
/// true-positive fraction there. A mirrored window lies on the curve of MirroredScores.
struct RocWindow {
  double from = 0;
  double to = 1;
  bool mirrored = false;

  [[nodiscard]] bool is_point() const { return from == to; }
  [[nodiscard]] bool is_whole() const { return from == 0 && to == 1; }
};

/// Empty for Youden's index, which looks wherever the curve is best.
std::optional<RocWindow> window_of(Measure measure, const OperatingRange& range);

double measure_in(const RocWindow& window, const Scores& scores);
double measure_of(Measure measure, const OperatingRange& range, const Scores& scores);

/// The name in options and JSON.
std::string_view name_of(Measure measure);
Measure measure_named(std::string_view name);
std::vector<std::string> measure_names();
/// A column heading, such as "TPF".
std::string_view heading_of(Measure measure);
/// The measure in words, with its range.
std::string describe(Measure measure, const OperatingRange& range);

/// What the user cares about.
struct Target {
  Measure measure = Measure::auc;
  OperatingRange range;
  /// Whether the user chose `range.fpf`, which then sets the threshold even when the measure is the AUC.
  bool fpf_chosen = false;
  /// The measures that results show: AUC, pAUC and TPF, and any other that is in use.
  std::vector<Measure> shown = {Measure::auc, Measure::pauc, Measure::tpf};

  [[nodiscard]] double of(const Scores& scores) const { return measure_of(measure, range, scores); }
  [[nodiscard]] std::size_t place_of(Measure shown_measure) const;
  /// The value of each of `shown`.
  [[nodiscard]] std::vector<double> all_of(const Scores& scores) const;
};

struct TargetOptions {
  std::optional<std::string> target;
  std::optional<double> fpf;
  std::optional<double> fpf_from;
  std::optional<double> sensitivity;
  std::optional<double> sensitivity_to;
};

/// Fills in the defaults and checks the ranges. `optimised` holds the measures of the objectives that the
/// user named: they are shown too. With `lone_method`, its measure is also the default target.
Target resolve_target(const TargetOptions& options, const std::vector<Measure>& optimised = {},
                      bool lone_method = false);

}  // namespace rocsmith
