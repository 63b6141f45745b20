#include "report/chart/charts.hpp"
#include "report/chart/elements.hpp"
#include "report/page/sections.hpp"
#include "report/size_report.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

// The pages that plan the next study.
namespace rocsmith {
namespace {

Chart power_chart(const StudySize& size) {
  const bool by_width = size.options.width.has_value();
  const double wanted = size.options.width.value_or(size.options.power.value_or(0));
  const auto most = static_cast<double>(size.curve.back().cases);
  Chart chart{
      by_width ? "width" : "power",
      by_width ? "The interval's width by the size of the study" : "Power by the size of the study",
      size.kind == StudySize::Kind::calls
          ? "Counts are whole numbers, so the line is jagged."
          : "The mark is the size that was worked out, and the line is scaled from it.",
      axis_over(fmt::format("Cases, with {:g} control{} for each", size.options.controls_per_case.value(),
                            size.options.controls_per_case == 1 ? "" : "s"),
                0, most, 0.01),
      axis_over(by_width ? "Width" : "Power", 0, by_width ? 3 * wanted : 1, 0.015),
      0.7};
  chart.layers = {
      guide(0, wanted, most, wanted), series(0, Layer::Kind::line),
      series(1, Layer::Kind::points,
             fmt::format("{} and {}", count_of(size.cases, "case"), count_of(size.controls, "control")))};
  for (const auto& [cases, value] : size.curve) add_point(chart.layers[1], static_cast<double>(cases), value);
  add_point(chart.layers[2], static_cast<double>(size.cases), size.achieved);
  return chart;
}

Chart criteria_chart(const StudySize& size) {
  return dot_chart(
      {"criteria", "The subjects that each criterion needs", "The line is the largest.", {"Subjects"}},
      {"Shrinkage", "Optimism", "Overall risk"},
      {{"", point_estimates({size.criteria.begin(), size.criteria.end()})}},
      static_cast<double>(size.cases + size.controls));
}

Chart learning_chart(const LearningCurve& curve) {
  std::vector<std::pair<double, Estimate>> measured;
  std::vector<std::pair<double, Estimate>> forecast;
  Layer points = series(0, Layer::Kind::points);
  double least = HUGE_VAL;
  double greatest = 0;
  for (const auto& [subjects, value] : curve.measured) {
    measured.emplace_back(subjects, value);
    add_point(points, subjects, value.estimate.value());
  }
  forecast.push_back(measured.back());
  for (const LearningCurve::Forecast& each : curve.forecasts)
    forecast.emplace_back(each.subjects, each.value);
  for (const auto* part : {&measured, &forecast}) {
    for (const auto& [subjects, value] : *part) {
      least = std::min(least, value.lower.value());
      greatest = std::max(greatest, value.upper.value());
    }
  }
  Chart chart{
      "learning-curve",
      "Learning curve of " + curve.method,
      fmt::format("The bands hold {} intervals.", percent(curve.level)),
      axis_over("Subjects fitted to", 0, forecast.back().first, 0.01),
      axis_over(describe(curve.target.measure, curve.target.range) + " on new subjects", least, greatest),
      0.7};
  add_series(chart, 0, "Measured", measured);
  add_series(chart, 1, "Forecast", forecast);
  chart.layers.push_back(std::move(points));
  return chart;
}

}  // namespace

Page page_on(const StudySize& size) {
  Page page{"The size of a planned study",
            sentence_for(size) + " That holds only as far as those assumptions do.",
            {size.curve.empty() ? criteria_chart(size) : power_chart(size)}};
  add_results(page, report_on(size), {});
  page.sections.push_back({"Methods",
                           {fmt::format("{} {} The calculation used rocsmith {}.", sentence_for(size),
                                        method_for(size), version())}});
  return page;
}

Page page_on(const LearningCurve& curve, const Dataset& data, const PilotOptions& options) {
  Page page{fmt::format("What more subjects would bring, for {} = {}", data.summary.outcome,
                        data.summary.case_label),
            describe_forecast(curve),
            {learning_chart(curve)}};
  add_results(page, report_on(curve, data.summary), data.summary);
  add_subjects(page, data, data.sample.names());
  const Index markers = data.sample.marker_count();
  const std::string forecast =
      "That was repeated with smaller shares of each fold's training subjects. A curve of the form a - b / "
      "n^c was fitted to the results and carried on, with c = 0.5 for the forecast and from 0.1 to 1 for its "
      "limits.";
  add_ending(
      page,
      {method_for_rows(data, options.impute_median), method_for_target(curve.target),
       method_for(make_recipe(curve.method, curve.target, options, markers), markers),
       method_for(options.panel), method_for_folds(curve.folds, curve.repeats, {}, data.sample), forecast},
      data);
  return page;
}

}  // namespace rocsmith
