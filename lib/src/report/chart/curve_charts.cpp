#include <fmt/format.h>

#include "kernels/order.hpp"
#include "report/chart/charts.hpp"
#include "report/chart/elements.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_drawn = 30;
/// More ticks than this would make one bar.
constexpr std::size_t most_ticks = 150;

/// `from` and `to` are logs, and the labels are in the marker's units.
Axis log_axis(const std::string& label, double from, double to) {
  Axis axis{label + " (log scale)", from, to};
  const double decades = (to - from) / std::log(10);
  std::vector<double> marks = axis_over("", std::exp(from), std::exp(to), 0).ticks;
  if (decades > 1) {
    marks.clear();
    const int step = static_cast<int>(decades / 6) + 1;
    for (auto power = static_cast<int>(from / std::log(10)) - 1; power <= to / std::log(10); power += step) {
      for (const double digit : decades < 2.5 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0})
        marks.push_back(digit * std::pow(10, power));
    }
  }
  for (const double mark : marks) {
    if (!(std::log(mark) >= from && std::log(mark) <= to)) continue;
    axis.ticks.push_back(std::log(mark));
    axis.tick_labels.push_back(fmt::format("{:g}", mark));
  }
  return axis;
}

/// Evenly spaced through the class's sorted values. Those beyond the axis are at its ends.
Layer rug(std::size_t style, const char* label, Values values, const Expression::Curve& curve,
          const Axis& axis, double y, double height) {
  std::vector<double> known;
  std::ranges::copy_if(values, std::back_inserter(known), [](double x) { return std::isfinite(x); });
  kernels::sort_ascending(known);
  Layer ticks = series(style, Layer::Kind::segments, label);
  ticks.size = 0.8;
  ticks.opacity = 0.6;
  for (std::size_t k = 0, count = std::min(most_ticks, known.size()); k < count; ++k) {
    const double value = known[(2 * k + 1) * known.size() / (2 * count)];
    const double x =
        curve.on_log_scale && value <= 0 ? axis.from : std::clamp(curve.scaled(value), axis.from, axis.to);
    add_span(ticks, x, y, x, y + height);
  }
  return ticks;
}

}  // namespace

void add_curve_charts(std::vector<Chart>& charts, const Model& model, const Sample& sample) {
  std::vector<const Term*> terms;
  std::vector<double> sizes;
  // All are drawn to one height, so that a small bend looks small.
  double tallest = 0;
  for (const Term& term : model.terms) {
    const Expression::Curve* curve = term.rule.expression.curve();
    if (curve == nullptr) continue;
    terms.push_back(&term);
    sizes.push_back(term.sd);
    tallest = std::max(tallest, std::ranges::max(curve->heights) - std::ranges::min(curve->heights));
  }
  std::size_t number = 0;
  for (const std::size_t k : leading(sizes, most_drawn)) {
    const Term& term = *terms[k];
    const Expression::Curve& curve = *term.rule.expression.curve();
    Chart chart{fmt::format("curve-{}", ++number), "The curve of " + term.marker,
                "Marks are its knots, and ticks show where the subjects lie. It holds only beside the "
                "panel's other markers."};
    if (number == 1 && terms.size() > most_drawn)
      chart.caption += fmt::format(" The largest {} of {} curves are drawn.", most_drawn, terms.size());
    const double first = curve.scaled(curve.knots.front());
    const double last = curve.scaled(curve.knots.back());
    const double beyond = (last - first) / 12;
    chart.x = curve.on_log_scale ? log_axis(term.marker, first - beyond, last + beyond)
                                 : axis_over(term.marker, first - beyond, last + beyond, 0);
    const double middle = std::midpoint(std::ranges::min(curve.heights), std::ranges::max(curve.heights));
    chart.y = axis_over("Adds to the score", middle - 0.72 * tallest, middle + 0.56 * tallest, 0);
    chart.aspect = 0.65;

    Layer line = series(4, Layer::Kind::line);
    Layer knots = series(4, Layer::Kind::points);
    knots.size = 2.5;
    add_point(line, chart.x.from, curve.heights.front());
    for (std::size_t m = 0; m < curve.knots.size(); ++m) {
      for (Layer* layer : {&line, &knots}) add_point(*layer, curve.scaled(curve.knots[m]), curve.heights[m]);
    }
    add_point(line, chart.x.to, curve.heights.back());
    const Values values = column(sample.markers(), find_marker(sample.names(), term.marker));
    const double height = (chart.y.to - chart.y.from) / 20;
    chart.layers = {
        rug(0, "Controls", values.subspan(sample.cases()), curve, chart.x, chart.y.from, height),
        rug(1, "Cases", values.first(sample.cases()), curve, chart.x, chart.y.from + 1.2 * height, height),
        std::move(line), std::move(knots)};
    charts.push_back(std::move(chart));
  }
}

}  // namespace rocsmith
