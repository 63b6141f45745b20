#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/roc/scores.hpp"

namespace rocsmith {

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
