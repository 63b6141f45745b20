#include "report/chart/charts.hpp"

#include "core/registry.hpp"
#include "report/parts.hpp"

namespace rocsmith {
namespace {

std::string bars(const Comparison& comparison) {
  return comparison.level ? fmt::format("Bars are {} intervals.", percent(*comparison.level))
                          : "No intervals were calculated.";
}

}  // namespace

void add_method_curves(std::vector<Chart>& charts, const std::string& name, const Comparison& comparison,
                       const MethodResult& method, const Sample& sample) {
  std::vector<Trace> traces{
      pooled_trace(with_auc("Held out, pooled", method.pooled[0]), sample, method.validation)};
  if (comparison.level) traces[0].band = roc_band(sample, results_of(method.validation), *comparison.level);
  // The curve is withheld if the target's figure from it is.
  const Estimate& average = method.validation.averaged[comparison.target.place_of(comparison.target.measure)];
  if (average.estimate)
    traces.push_back(averaged_trace(with_auc("Held out, fold average", method.validation.averaged[0]), sample,
                                    method.validation, comparison.plan));
  if (method.fit) {
    const Vector scores = method.fit->model.scores(sample);
    traces.push_back(trace_of(with_auc("Training (optimistic)", {method.training[0]}),
                              by_class(sample, scores), method.fit->model.threshold));
    traces.back().style = 2;
  }
  add_roc_charts(
      charts,
      {name, "ROC curves of " + method.name,
       "Held-out curves show what to expect of new subjects. A mark is the operating point, at "
       "thresholds set on training rows. " +
           (average.estimate ? "The fold average is too high at an FPF that a fold's controls cannot resolve."
                             : fmt::format("There is no fold average: {}.", average.reason)) +
           (comparison.level ? caption_of_band(*comparison.level) : "")},
      traces, comparison.target);
}

void add_contest_charts(std::vector<Chart>& charts, const Comparison& comparison, const Sample& sample) {
  const Target& target = comparison.target;
  const std::size_t m = target.place_of(target.measure);
  const std::string measure = describe(target.measure, target.range);
  std::vector<double> values;
  std::vector<Estimates> estimates{{"Held out, pooled", {}}, {"Training (optimistic)", {}}};
  std::vector<std::string> others;
  Estimates differences;
  for (const MethodResult& method : comparison.methods) {
    values.push_back(method.pooled[m].estimate.value_or(0));
    estimates[0].figures.push_back(method.pooled[m]);
    estimates[1].figures.push_back({method.training[m]});
    if (method.difference.empty()) continue;
    others.push_back(method.name);
    differences.figures.push_back(method.difference[m]);
  }
  std::vector<std::size_t> shown = leading(values, most_curves);
  std::ranges::sort(shown);
  std::vector<Trace> traces;
  traces.reserve(shown.size());
  for (const std::size_t k : shown)
    traces
        .emplace_back(pooled_trace(with_auc(comparison.methods[k].name, comparison.methods[k].pooled[0]),
                                   sample, comparison.methods[k].validation))
        .style = k;
  if (!others.empty()) {
    add_roc_charts(charts,
                   {"roc", "Held-out ROC curves",
                    fmt::format("Each is pooled over the folds. A mark is the operating point, at thresholds "
                                "set on training rows.{}",
                                shown.size() < values.size()
                                    ? fmt::format(" The top {} methods are shown.", shown.size())
                                    : "")},
                   traces, target);
  }
  charts.push_back(dot_chart({"methods", "Each method's " + measure, bars(comparison), {measure}},
                             names_in(comparison.methods), estimates, std::nullopt));
  if (others.empty()) return;
  const std::string& reference = comparison.methods[comparison.reference].name;
  charts.push_back(
      dot_chart({"differences",
                 "Paired differences from " + reference,
                 fmt::format("Right of the line is better than {}. {}{}", reference, bars(comparison),
                             comparison.level && others.size() > 1
                                 ? " They do not allow for the number of comparisons; Holm's p-values do."
                                 : ""),
                 {"Difference in held-out " + measure}},
                others, {differences}, 0));
}

void add_added_value_chart(std::vector<Chart>& charts, const Comparison& comparison) {
  if (comparison.base.empty()) return;
  const Target& target = comparison.target;
  const std::size_t m = target.place_of(target.measure);
  std::vector<Estimates> all{{"The base alone", {}}, {"With the markers", {}}};
  for (const MethodResult& method : comparison.methods) {
    all[0].figures.push_back(method.on_base[m]);
    all[1].figures.push_back(method.pooled[m]);
  }
  charts.push_back(dot_chart(
      {"added-value",
       "What the markers add to " + list_of(comparison.base, 4),
       bars(comparison) +
           " The two share their subjects, so the gain is known better than their overlap suggests.",
       {"Held-out " + describe(target.measure, target.range)}},
      names_in(comparison.methods), all, std::nullopt));
}

void add_size_chart(std::vector<Chart>& charts, const Comparison& comparison) {
  const Target& target = comparison.target;
  std::vector<int> sizes;
  std::vector<Estimates> all;
  for (const MethodResult& method : comparison.methods) {
    if (method.by_size.size() < 2) continue;
    const bool is_longest = method.by_size.size() > sizes.size();
    if (is_longest) sizes.clear();
    all.push_back({method.name, {}, &method - comparison.methods.data()});
    for (const SizeResult& size : method.by_size) {
      if (is_longest) sizes.push_back(size.markers);
      all.back().figures.push_back(size.pooled[target.place_of(target.measure)]);
    }
  }
  if (all.empty()) return;
  // A small set has no figures at the larger sizes.
  for (Estimates& each : all) each.figures.resize(sizes.size());
  charts.push_back(trend_chart({"panel-size",
                                "Performance by panel size",
                                "The markers were chosen again in each fold. " + bars(comparison),
                                {"Most markers allowed"},
                                {"Held-out " + describe(target.measure, target.range)}},
                               sizes, all));
}

std::vector<std::string> add_coefficient_chart(std::vector<Chart>& charts,
                                               const std::vector<std::string>& markers,
                                               const std::vector<Estimates>& all, const std::string& remark) {
  std::vector<double> sizes(markers.size());
  for (const Estimates& each : all) {
    for (std::size_t j = 0; j < sizes.size(); ++j) sizes[j] += std::abs(each.figures[j].estimate.value_or(0));
  }
  const std::size_t used = sizes.size() - std::ranges::count(sizes, 0);
  std::vector<std::string> names;
  std::vector<Estimates> shown(all.size());
  for (const std::size_t j :
       leading(sizes, std::min(used, all.size() > 2 ? most_chart_rows / 2 : most_chart_rows))) {
    names.push_back(markers[j]);
    for (std::size_t k = 0; k < all.size(); ++k) {
      shown[k].label = all[k].label;
      shown[k].style = all[k].style;
      shown[k].figures.push_back(all[k].figures[j]);
    }
  }
  if (names.empty()) return names;
  charts.push_back(dot_chart(
      {"coefficients",
       "Coefficients, fitted to all rows",
       fmt::format(
           "Each is per SD of its term, and a panel's are scaled to length 1. For a curve, it is the curve's "
           "spread, with the sign of its trend.{}{}",
           remark,
           names.size() < used ? fmt::format(" The largest {} of {} are shown.", names.size(), used) : ""),
       {"Standardised coefficient"}},
      names, shown, 0));
  return names;
}

}  // namespace rocsmith
