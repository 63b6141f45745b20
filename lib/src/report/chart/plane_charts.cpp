#include "report/chart/charts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/order.hpp"
#include "report/chart/elements.hpp"

namespace rocsmith {
namespace {

std::string label_of(const MarkerPlane& plane, Index j) {
  return plane.rules[j].expression.written(plane.shown.names()[j], {.log = "ln({x})"});
}

Axis axis_of(const MarkerPlane& plane, Index j) {
  const auto [least, greatest] = kernels::extent(column(plane.shown.markers(), j));
  return axis_over(label_of(plane, j), least, greatest);
}

/// Steps along one axis and solves for the other, so a model with other logs than the axes' comes out curved.
Layer boundary(const MarkerPlane& plane, std::size_t k, const Chart& chart) {
  const Model& model = plane.lines[k].model;
  Layer line = series(k + 2, Layer::Kind::line, plane.lines[k].name);
  line.dash = static_cast<Layer::Dash>(k % 4);
  std::array<const Term*, 2> terms{};
  for (const Term& term : model.terms) terms.at(find_marker(plane.shown.names(), term.marker)) = &term;
  const auto pull = [&](std::size_t j) {
    return terms.at(j) != nullptr ? std::abs(terms.at(j)->standardised) : 0;
  };
  const std::size_t solved = pull(0) > pull(1) ? 0 : 1;
  const std::size_t stepped = 1 - solved;
  if (terms.at(solved) == nullptr) return line;
  const Axis& axis = stepped == 0 ? chart.x : chart.y;
  const Expression& own = terms.at(solved)->rule.expression;
  const Expression& shown = plane.rules[solved].expression;
  constexpr int steps = 200;
  for (int step = 0; step <= steps; ++step) {
    const double at = std::lerp(axis.from, axis.to, static_cast<double>(step) / steps);
    double rest = model.threshold - model.intercept;
    if (const Term* term = terms.at(stepped))
      rest -= term->coefficient * term->rule.apply(plane.rules[stepped].expression.inverse_of(at));
    double other = rest / terms.at(solved)->coefficient;
    if (own.is_log() != shown.is_log()) other = own.is_log() ? std::exp(other) : std::log(other);
    if (std::isfinite(other)) add_point(line, stepped == 0 ? at : other, stepped == 0 ? other : at);
  }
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
