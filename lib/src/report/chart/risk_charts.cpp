#include "report/chart/charts.hpp"
#include "report/chart/elements.hpp"
#include "report/parts.hpp"

namespace rocsmith {

void add_series(Chart& chart, std::size_t style, const std::string& label,
                const std::vector<std::pair<double, Estimate>>& points) {
  Layer band = series(style, Layer::Kind::area);
  band.opacity = 0.14;
  Layer line = series(style, Layer::Kind::line, label);
  for (const auto& [x, figure] : points) {
    add_point(line, x, figure.estimate.value());
    add_point(band, x, figure.upper.value_or(figure.estimate.value()));
  }
  std::for_each(points.rbegin(), points.rend(), [&](const auto& point) {
    add_point(band, point.first, point.second.lower.value_or(point.second.estimate.value()));
  });
  chart.layers.insert(chart.layers.end(), {std::move(band), std::move(line)});
}

namespace {

using Points = std::vector<std::pair<double, Estimate>>;

void add_calibration_chart(std::vector<Chart>& charts, const RiskCheck& check, const std::string& whose,
                           const std::string& band) {
  const Calibration& calibration = check.calibration;
  if (calibration.groups.empty()) return;
  Points curve;
  double greatest = 0;
  for (const auto& [risk, observed] : calibration.curve) {
    curve.emplace_back(risk, observed);
    greatest = std::max({greatest, risk, observed.estimate.value()});
  }
  Layer groups = series(1, Layer::Kind::points, "Groups of rows");
  for (const auto& [risk, observed] : calibration.groups) {
    add_point(groups, risk, observed.estimate.value());
    greatest = std::max({greatest, risk, observed.estimate.value()});
  }
  greatest = std::min(1.0, 1.1 * greatest);
  Chart chart{"calibration", "Calibration of " + whose,
              fmt::format("Above the diagonal, risks are too low.{} The rows are taken {}.", band,
                          describe(check.population)),
              axis_over("Risk given", 0, greatest, 0.015),
              axis_over("Share who are cases", 0, greatest, 0.015)};
  chart.layers.push_back(guide(0, 0, 1, 1));
  if (!curve.empty())
    add_series(chart, 0,
               fmt::format("Smooth curve (intercept {}, slope {})", fixed(calibration.intercept.estimate, 2),
                           fixed(calibration.slope.estimate, 2)),
               curve);
  chart.layers.push_back(std::move(groups));
  charts.push_back(std::move(chart));
}

}  // namespace

void add_risk_charts(std::vector<Chart>& charts, const RiskCheck& check, const std::string& whose,
                     const std::string& rival, double level) {
  const bool has_bands = check.calibration.verdict != Calibration::Verdict::not_checked;
  const std::string band =
      has_bands ? fmt::format(" The band holds the {} interval at each point.", percent(level)) : "";
  add_calibration_chart(charts, check, whose, band);
  const double prevalence = check.population.prevalence;
  // Nobody would wait for odds of disease 20 times the usual before treating.
  const double reach = std::clamp(20 * prevalence / (1 + 19 * prevalence), 0.1, 0.9);
  const auto points_of = [&](auto figure_of) {
    Points points;
    for (const NetBenefit& each : check.net_benefit) {
      if (each.threshold <= reach) points.emplace_back(each.threshold, std::invoke(figure_of, each));
    }
    return points;
  };
  const Axis thresholds = axis_over("Risk threshold for treating", 0, reach, 0.01);
  Chart decision{"decision-curve",
                 "Decision curve of " + whose,
                 "At a threshold that you would use, the highest line is the best policy." + band,
                 thresholds,
                 axis_over("Net benefit", -0.15 * prevalence, 1.1 * prevalence, 0),
                 0.75};
  decision.layers.push_back(guide(0, 0, 1, 0, "Treat none"));
  add_series(decision, 2, "Treat all",
             points_of([](const NetBenefit& each) { return Estimate{each.treat_all.estimate}; }));
  if (check.net_benefit[0].against)
    add_series(decision, 1, rival, points_of([](const NetBenefit& each) { return each.against.value(); }));
  add_series(decision, 0, "Treat by the risk", points_of(&NetBenefit::model));
  charts.push_back(std::move(decision));

  Chart avoided{"avoided",
                "Needless procedures avoided by " + whose,
                "Against treating all, after allowing for the cases that are missed." + band,
                thresholds,
                axis_over("For each 100 patients", -20, 100, 0),
                0.75};
  avoided.layers.push_back(guide(0, 0, 1, 0));
  add_series(avoided, 0, "", points_of(&NetBenefit::avoided));
  charts.push_back(std::move(avoided));
}

}  // namespace rocsmith
