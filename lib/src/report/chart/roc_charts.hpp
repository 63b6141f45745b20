#pragma once

#include <array>

#include "rocsmith/report/chart/chart.hpp"
#include "rocsmith/validate/cross_validation.hpp"

namespace rocsmith {

/// One ROC curve, as it is drawn.
struct Trace {
  std::string label;
  std::vector<double> fpf = {};
  std::vector<double> tpf = {};
  /// The FPF and TPF at the threshold.
  std::optional<std::array<double, 2>> operating_point = {};
  /// Default: its place in the chart.
  std::optional<std::size_t> style = {};
};

Trace trace_of(std::string label, const RocCurve& curve);
/// With the point that the threshold gives.
Trace trace_of(std::string label, const Scores& scores, double threshold);

/// One curve through all the held-out scores, averaged over the repeats, with the point that the folds' own
/// thresholds give.
Trace pooled_trace(std::string label, const Sample& sample, const CrossValidation& validation);
/// The mean, at each FPF, of the folds' own curves.
Trace averaged_trace(std::string label, const Sample& sample, const CrossValidation& validation,
                     const FoldPlan& plan);

/// Adds the whole curves and a zoom on the target's range, both after `heading`'s name, title and caption.
void add_roc_charts(std::vector<Chart>& charts, const Chart& heading, const std::vector<Trace>& traces,
                    const Target& target);

}  // namespace rocsmith
