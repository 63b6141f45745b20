#include "report/chart/charts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/order.hpp"
#include "report/chart/elements.hpp"

#include <boost/math/tools/roots.hpp>

namespace rocsmith {
namespace {

std::string label_of(const MarkerPlane& plane, Index j) {
  return plane.rules[j].expression.written(plane.shown.names()[j], {"ln({x})", "{x}", "{x}"});
}

Axis axis_of(const MarkerPlane& plane, Index j) {
  const auto [least, greatest] = kernels::extent(column(plane.shown.markers(), j));
  return axis_over(label_of(plane, j), least, greatest);
}

/// Where the score crosses the threshold along a fine grid. With curves that may be several lines, so it is
/// dotted.
Layer boundary(const MarkerPlane& plane, std::size_t k, const Chart& chart) {
  constexpr Index steps = 200;
  const Model& model = plane.lines[k].model;
  const std::array places{Eigen::ArrayXd::LinSpaced(steps, chart.x.from, chart.x.to).eval(),
                          Eigen::ArrayXd::LinSpaced(steps, chart.y.from, chart.y.to).eval()};
  std::array<const Term*, 2> terms{};
  for (const Term& term : model.terms) terms.at(find_marker(plane.shown.names(), term.marker)) = &term;
  const auto part_at = [&](Index j, double at) {
    const Term* term = terms.at(j);
    return term == nullptr
               ? 0
               : term->coefficient * term->rule.apply(plane.rules[j].expression.is_log() ? std::exp(at) : at);
  };
  const Eigen::ArrayX2d parts = Eigen::ArrayX2d::NullaryExpr(
      steps, 2, [&](Index step, Index j) { return part_at(j, places.at(j)[step]); });
  const bool has_curve = std::ranges::any_of(
      model.terms, [](const Term& term) { return term.rule.expression.curve() != nullptr; });
  std::vector<std::array<double, 2>> crossings;
  for (Index j = 0; j < 2; ++j) {
    for (Index fixed = 0; fixed < steps; ++fixed) {
      const double needed = model.threshold - model.intercept - parts(fixed, 1 - j);
      for (Index step = 1; step < steps; ++step) {
        if ((parts(step - 1, j) > needed) == (parts(step, j) > needed)) continue;
        auto& point = crossings.emplace_back();
        point.at(j) = boost::math::tools::bisect(
                          [&](double at) { return part_at(j, at) - needed; }, places.at(j)[step - 1],
                          places.at(j)[step],
                          [&](double a, double b) {
                            return b - a <= 1e-13 * std::max(std::abs(a), places.at(j)[1] - places.at(j)[0]);
                          })
                          .first;
        point.at(1 - j) = places.at(1 - j)[fixed];
      }
    }
  }
  const double turn = (parts(steps - 1, 0) - parts(0, 0)) * (parts(steps - 1, 1) - parts(0, 1)) > 0 ? -1 : 1;
  std::ranges::sort(crossings, {}, [&](const auto& point) {
    return point[0] / (chart.x.to - chart.x.from) + turn * point[1] / (chart.y.to - chart.y.from);
  });

  Layer line = series(k + 2, has_curve ? Layer::Kind::points : Layer::Kind::line, plane.lines[k].name);
  line.dash = static_cast<Layer::Dash>(k % 4);
  if (has_curve) line.size = 1;
  for (const auto& [x, y] : crossings) add_point(line, x, y);
  return line;
}

Chart scatter(const MarkerPlane& plane) {
  const Sample& shown = plane.shown;
  Chart chart{"scatter", "Training rows, and where each objective divides them",
              "A line joins the points whose score is at that fit's threshold.", axis_of(plane, 0),
              axis_of(plane, 1)};
  for (std::size_t k = 0; k < 2; ++k) {
    Layer& points = chart.layers.emplace_back(series(k, Layer::Kind::points, k == 0 ? "Controls" : "Cases"));
    points.size = shown.rows() > 1000 ? 1.3 : 2.3;
    points.opacity = 0.6;
    for (Index row = k == 0 ? shown.cases() : 0; row < (k == 0 ? shown.rows() : shown.cases()); ++row)
      add_point(points, shown.markers()(row, 0), shown.markers()(row, 1));
  }
  for (std::size_t k = 0; k < plane.lines.size(); ++k) chart.layers.push_back(boundary(plane, k, chart));
  return chart;
}

Chart angles(const MarkerPlane& plane) {
  Chart chart{
      "angle",
      "Training figures for every mix of the two markers",
      fmt::format("The score is cos(angle) times {} plus sin(angle) times {}, each in its SDs. A partial "
                  "area is shown as a share of its greatest value. A mark is where a fit landed.",
                  label_of(plane, 0), label_of(plane, 1)),
      {"Angle (degrees)", -180, 180, {-180, -90, 0, 90, 180}, {"-180", "-90", "0", "90", "180"}},
      axis_over("Training value", 0, 1, 0.03),
      0.75};
  const Target& target = plane.target;
  for (std::size_t m = 0; m < target.shown.size(); ++m) {
    Layer& curve =
        chart.layers.emplace_back(series(m, Layer::Kind::line, describe(target.shown[m], target.range)));
    for (const auto& [degrees, values] : plane.profile) add_point(curve, degrees, values[m]);
  }
  for (std::size_t k = 0; k < plane.lines.size(); ++k) {
    if (const auto& mark = plane.lines[k].angle_and_value)
      add_point(chart.layers.emplace_back(series(k + 2, Layer::Kind::points, plane.lines[k].name)),
                (*mark)[0], (*mark)[1]);
  }
  return chart;
}

}  // namespace

void add_plane_charts(std::vector<Chart>& charts, const MarkerPlane& plane) {
  for (Chart chart : {scatter(plane), angles(plane)}) {
    thin(chart);
    if (plane.is_part) {
      chart.caption += fmt::format(" This uses {} cases and {} controls drawn at random{}.",
                                   plane.shown.cases(), plane.shown.controls(),
                                   plane.has_rivals ? ", to which the other objectives were fitted" : "");
    }
    charts.push_back(std::move(chart));
  }
}

}  // namespace rocsmith
