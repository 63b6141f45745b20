#pragma once

#include <array>
#include <optional>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"
#include "rocsmith/report/page.hpp"
#include "rocsmith/roc/target.hpp"
#include "rocsmith/survival/prognosis.hpp"
#include "rocsmith/validate/compare.hpp"
#include "validate/leading_pairs.hpp"
#include "validate/plane.hpp"

namespace rocsmith {

// Estimates with their intervals. Each function fills in a chart that has its name, title, caption and axes'
// labels.

/// More rows than this would not fit a page.
inline constexpr std::size_t most_chart_rows = 20;

struct Estimates {
  /// For the legend, or empty.
  std::string label;
  std::vector<Estimate> figures;
  /// So that a method looks the same in every chart. Default: its place in this one.
  std::optional<std::size_t> style = {};
};

/// A row for each name, in which each series has its figure. `reference` gets a vertical line.
Chart dot_chart(Chart chart, const std::vector<std::string>& names, const std::vector<Estimates>& all,
                std::optional<double> reference);

/// A line for each series, through its figures at the whole numbers `places`.
Chart trend_chart(Chart chart, const std::vector<int>& places, const std::vector<Estimates>& all);

/// The places of at most `most` of the greatest values, from the greatest down.
std::vector<std::size_t> leading(const std::vector<double>& values, std::size_t most);

/// One ROC curve, as it is drawn.
struct Trace {
  std::string label;
  std::vector<double> fpf = {};
  std::vector<double> tpf = {};
  /// The FPF and TPF at the threshold.
  std::optional<std::array<double, 2>> operating_point = {};
  /// Default: its place in the chart.
  std::optional<std::size_t> style = {};
  /// Empty for none.
  RocBand band = {};
};

/// For a legend: "CA125, AUC 0.81 (0.75 to 0.87)".
std::string with_auc(const std::string& label, const Estimate& auc);
/// What a band means, to follow a caption.
std::string caption_of_band(double level);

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

/// Fills in a chart that has its name, title, caption and horizontal label: a histogram of each class, and
/// the threshold.
Chart score_chart(Chart chart, const Scores& scores, double threshold,
                  std::optional<double> low_threshold = {});

/// More curves than this cannot be told apart.
inline constexpr std::size_t most_curves = 6;

/// One method's ROC curves: pooled, fold-averaged and training.
void add_method_curves(std::vector<Chart>& charts, const std::string& name, const Comparison& comparison,
                       const MethodResult& method, const Sample& sample);
/// The methods' pooled curves, their estimates, and their differences from the reference.
void add_contest_charts(std::vector<Chart>& charts, const Comparison& comparison, const Sample& sample);
/// Nothing without a limit on the number of markers.
void add_size_chart(std::vector<Chart>& charts, const Comparison& comparison);

/// Each series has a standardised coefficient for every marker, and the largest are shown. Returns their
/// names.
std::vector<std::string> add_coefficient_chart(std::vector<Chart>& charts,
                                               const std::vector<std::string>& markers,
                                               const std::vector<Estimates>& all, const std::string& remark);

/// A line through the estimates at these places, in a band between their limits.
void add_series(Chart& chart, std::size_t style, const std::string& label,
                const std::vector<std::pair<double, Estimate>>& points);
/// Calibration, the decision curve, and the procedures avoided.
void add_risk_charts(std::vector<Chart>& charts, const RiskCheck& check, const std::string& whose,
                     const std::string& rival, double level);

/// Forest plots of any subgroups and sites. `auc` is that of all the rows.
void add_breakdown_charts(std::vector<Chart>& charts, const Breakdown& breakdown, const std::string& whose,
                          const Estimate& auc, double level);
/// Beside the curve that ignores the covariates.
void add_adjusted_chart(std::vector<Chart>& charts, const AdjustedRoc& adjusted, Trace plain,
                        const std::string& whose, const Target& target);
/// Each method on the base alone, and with the other markers. Nothing without a base.
void add_added_value_chart(std::vector<Chart>& charts, const Comparison& comparison);

/// The subjects with each model's boundary, and the measures at each angle.
void add_plane_charts(std::vector<Chart>& charts, const MarkerPlane& plane);

/// One objective against another over the panels, and a heat map of pairs. `markers` is how many were
/// screened.
void add_screen_charts(std::vector<Chart>& charts, const Screen& result, const LeadingPairs& pairs,
                       std::size_t markers);

/// Each series' weighted ROC curves, the areas with their intervals, and the efficiencies in a study of its
/// shape.
std::vector<Chart> charts_of(const RepeatedStudy& study, const RepeatedAuc& result);

/// The gain from optimal weights, by the correlation between visits and by the incidence.
std::vector<Chart> charts_of(const StudyPlan& plan);

/// `time` names the column of times.
Chart kaplan_meier_chart(const Prognosis& result, const std::string& time);

/// Each of the model's curves in its marker's units, with the sample's values along the axis.
void add_curve_charts(std::vector<Chart>& charts, const Model& model, const Sample& sample);

}  // namespace rocsmith
