#include "report/chart/charts.hpp"

#include <fmt/format.h>

#include "report/chart/elements.hpp"
#include "report/parts.hpp"

namespace rocsmith {
namespace {

/// `field` runs over its range, and the rest of the study stays as it is.
Chart efficiency_chart(Chart chart, const PlanOptions& planned, double PlanOptions::*field) {
  chart.layers = {guide(0, 1, 1, 1), series(0, Layer::Kind::line, "Against visit weights"),
                  series(1, Layer::Kind::line, "Against subject weights")};
  PlanOptions options = planned;
  double greatest = 1.1;
  for (int step = field == &PlanOptions::within ? 0 : 1; step < 20; ++step) {
    options.*field = step / 20.0;
    const ByScheme<double> efficiency = plan_study(options).efficiency_of_optimal;
    for (std::size_t k = 0; k < 2; ++k) {
      add_point(chart.layers[k + 1], options.*field, efficiency.items.at(k));
      greatest = std::max(greatest, efficiency.items.at(k));
    }
  }
  chart.x = axis_over(chart.x.label, 0, 1, 0);
  chart.y = axis_over("Efficiency of optimal weights", 1, greatest);
  chart.aspect = 0.75;
  chart.caption +=
      " An efficiency of 2 means that the other scheme needs twice the subjects. It assumes a large study, "
      "and a marker that is not "
      "already raised in those who later progress.";
  return chart;
}

Chart by_correlation(const PlanOptions& options, std::string caption) {
  return efficiency_chart({"efficiency",
                           "What optimal weights gain in theory",
                           std::move(caption),
                           {"Correlation between a subject's visits"}},
                          options, &PlanOptions::within);
}

/// One series of the study, as `plan` would describe it.
PlanOptions shape_of(const RepeatedAuc& result) {
  const SeriesCounts& counts = result.series.front();
  const auto subjects = static_cast<double>(counts.subjects);
  const double visits = static_cast<double>(counts.free_visits + counts.progressors) / subjects;
  return {.incidence = std::max(1e-6, static_cast<double>(counts.progressors) / subjects),
          .aucs = {std::clamp(result.schemes[WeightScheme::visit].full[0].figure.estimate.value_or(0.5), 0.01,
                              0.99)},
          .visits = std::clamp(static_cast<int>(std::lround(2 * visits - 1)), 2, 50)};
}

void add_steps(Layer& layer, const KaplanMeier& curve, std::optional<double> Estimate::*part) {
  add_point(layer, 0, 1);
  for (const KaplanMeier::Step& step : curve.steps()) {
    add_point(layer, step.time, double{layer.y.back()});
    // The limits are unknown once nobody is left.
    if (const auto& value = step.survival.*part) add_point(layer, step.time, *value);
  }
}

}  // namespace

std::vector<Chart> charts_of(const RepeatedStudy& study, const RepeatedAuc& result) {
  std::vector<Chart> charts;
  std::vector<std::string> schemes;
  schemes.reserve(weight_schemes.size());
  for (const WeightScheme scheme : weight_schemes)
    schemes.push_back(
        fmt::format("{} weights{}", name_of(scheme),
                    scheme == WeightScheme::optimal && result.drift_found ? " (a different area)" : ""));
  const Target target{Measure::pauc, {result.window.to, result.window.from}};
  std::vector<Estimates> areas(result.drift.size());
  for (std::size_t place = 0; place < areas.size(); ++place) {
    for (const SchemeResult& scheme : result.schemes.items)
      areas[place].figures.push_back(scheme.full[place].figure);
  }
  for (std::size_t s = 0; s < study.series.size(); ++s) {
    areas[s].label = result.series[s].name;
    std::vector<Trace> traces;
    for (std::size_t k = 0; k < schemes.size(); ++k)
      traces.push_back(
          trace_of(schemes[k], weighted_curve(study.series[s], result.schemes.items.at(k).weights[s])));
    add_roc_charts(
        charts,
        {s == 0 ? "roc" : "roc-second", "Weighted ROC curves of " + result.series[s].name,
         "Progression visits against progression-free ones, under each weighting of the subjects."},
        traces, target);
  }
  const std::string intervals = fmt::format("Bars are {} intervals.", percent(result.level));
  charts.push_back(dot_chart({"areas", "The area under each weighting", intervals, {"AUC"}}, schemes,
                             {areas.begin(), areas.begin() + std::ssize(study.series)}, std::nullopt));
  if (areas.size() > 2) {
    charts.push_back(dot_chart({"differences",
                                fmt::format("Difference: {} minus {}", areas[0].label, areas[1].label),
                                intervals,
                                {"Difference in AUC"}},
                               schemes, {areas[2]}, 0));
  }
  const PlanOptions shape = shape_of(result);
  charts.push_back(by_correlation(
      shape,
      fmt::format("Not measured here, but calculated for one normal marker with AUC {:.2f}, in a study where "
                  "{:.0f}% progress and a subject has 1 to {} visits. The variance ratios in the table are "
                  "the measured ones.",
                  shape.aucs[0], 100 * shape.incidence, shape.visits)));
  return charts;
}

std::vector<Chart> charts_of(const StudyPlan& plan) {
  const PlanOptions& options = plan.options;
  const std::string caption = "The rest of the study is as planned.";
  std::vector<Chart> charts{by_correlation(options, caption),
                            efficiency_chart({"efficiency-by-incidence",
                                              "What optimal weights gain, by incidence",
                                              caption,
                                              {"Share of subjects who progress"}},
                                             options, &PlanOptions::incidence)};
  for (std::size_t k = 0; k < 2; ++k) {
    const double planned = k == 0 ? options.within : options.incidence;
    charts[k].layers.push_back(guide(planned, charts[k].y.from, planned, charts[k].y.to, "As planned"));
  }
  return charts;
}

Chart kaplan_meier_chart(const Prognosis& result, const std::string& time) {
  double longest = result.times.empty() ? 0 : std::ranges::max(result.times);
  for (const KaplanMeier& curve : result.curves) longest = std::max(longest, curve.steps().back().time);
  Chart chart{
      "kaplan-meier",
      "Survival by " + result.marker,
      fmt::format(
          "Kaplan-Meier curves with {} pointwise intervals. Ticks mark censored times.{}",
          percent(result.level),
          result.search ? " The cut-off was chosen from these subjects, so the gap is overstated." : ""),
      axis_over(time, 0, longest, 0.02),
      axis_over("Share free of the event", 0, 1, 0.02),
      0.75};
  chart.x.ticks = result.times;
  std::ranges::sort(chart.x.ticks);
  chart.x.tick_labels.clear();
  for (const double at : chart.x.ticks) chart.x.tick_labels.push_back(fmt::format("{:g}", at));
  chart.rows_heading = "Number at risk";
  for (std::size_t side = 0; side < 2; ++side) {
    const KaplanMeier& curve = result.curves.at(side);
    const std::string name =
        fmt::format("{} {:.{}g}", side == 0 ? "\u2264" : ">", result.cutoff, result.cutoff_digits);
    Layer line = series(side, Layer::Kind::line,
                        fmt::format("{}{}", name, result.search ? " (chosen from these data)" : ""));
    add_steps(line, curve, &Estimate::estimate);
    Layer band{.kind = Layer::Kind::area, .colour = line.colour, .opacity = 0.15};
    add_steps(band, curve, &Estimate::lower);
    std::ranges::reverse(band.x);
    std::ranges::reverse(band.y);
    add_steps(band, curve, &Estimate::upper);
    Layer ticks = series(side, Layer::Kind::segments);
    ticks.size = 0.8;
    for (const KaplanMeier::Step& step : curve.steps()) {
      const double at = step.survival.estimate.value_or(0);
      if (step.censored > 0 && (ticks.x.empty() || step.time - ticks.x.back() > longest / 300))
        add_span(ticks, step.time, at - 0.012, step.time, at + 0.012);
    }
    chart.layers.insert(chart.layers.end(), {std::move(band), std::move(line), std::move(ticks)});
    AxisRow& row = chart.rows.emplace_back(AxisRow{name, {}});
    for (const double at : chart.x.ticks) row.cells.push_back(std::to_string(curve.at_risk(at)));
  }
  thin(chart);
  return chart;
}

}  // namespace rocsmith
