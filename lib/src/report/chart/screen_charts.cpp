#include "report/chart/charts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "report/chart/elements.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

std::string ranking_value(const Screen& result) {
  return fmt::format("{} {}", result.cross_validated ? "Held-out" : "Training",
                     describe(result.target.measure, result.target.range));
}

Chart objectives_chart(const Screen& result, const std::string& scope) {
  const double unit = greatest_value(result.target.measure, result.target.range) / ScreenState::value_steps;
  Layer points = series(0, Layer::Kind::points);
  points.size = result.state.paired_values.size() > 500 ? 1.2 : 2.3;
  points.opacity = 0.7;
  // Where points are dense, one point for each few steps covers the same ground.
  const int coarse = result.state.paired_values.size() > 40'000   ? 4
                     : result.state.paired_values.size() > 10'000 ? 2
                                                                  : 1;
  std::set<std::array<int, 2>> taken;
  for (const auto& [first, second] : result.state.paired_values) {
    if (taken.insert({first / coarse, second / coarse}).second)
      add_point(points, second * unit, first * unit);
  }
  if (coarse > 1) points.size = 2;
  const double least = std::min(std::ranges::min(points.x), std::ranges::min(points.y));
  const double greatest = std::max(std::ranges::max(points.x), std::ranges::max(points.y));
  const std::vector<std::string>& names = result.method_names;
  const auto axis = [&](std::size_t k) {
    return axis_over(fmt::format("{}, fitted by {}", ranking_value(result), names[k]), least, greatest);
  };
  Chart chart{
      "objectives", fmt::format("{} against {}", names[0], names[1]),
      fmt::format(
          "It shows {}, some on one spot. Above the line, {} did better than {}.{}", scope, names[0],
          names[1],
          result.cross_validated
              ? ""
              : " These are training figures, on which an objective is bound to win at its own measure."),
      axis(1), axis(0)};
  chart.layers = {guide(chart.x.from, chart.x.from, chart.x.to, chart.x.to), std::move(points)};
  return chart;
}

Chart heat_map(const Screen& pairs, const std::vector<std::string>& names, const std::string& scope) {
  Chart chart{"heat-map", fmt::format("{} of each pair", ranking_value(pairs)),
              fmt::format("Of {}, fitted by {}. Lighter is better.", scope, pairs.method_names[0])};
  std::vector<std::string> numbered;
  chart.x = {"Second marker, by its number", 0.5, static_cast<double>(names.size()) + 0.5};
  for (std::size_t j = 1; j <= names.size(); ++j) {
    numbered.push_back(fmt::format("{} [{}]", names[j - 1], j));
    chart.x.ticks.push_back(static_cast<double>(j));
    chart.x.tick_labels.push_back(std::to_string(j));
  }
  chart.y = named_axis(numbered);
  const std::vector<RankedPanel>& panels = pairs.state.top;
  const double least = panels.back().value;
  const std::size_t shades = panels.front().value > least ? ramp().size() : 1;
  const double step = (panels.front().value - least) / static_cast<double>(shades);
  const int decimals = step > 0 ? std::clamp(static_cast<int>(std::ceil(-std::log10(step))) + 1, 2, 8) : 3;
  for (std::size_t k = 0; k < shades; ++k) {
    const double from = least + step * static_cast<double>(k);
    chart.layers.push_back({.kind = Layer::Kind::boxes,
                            .label = fmt::format("{0:.{2}f} to {1:.{2}f}", from, from + step, decimals),
                            .colour = ramp()[k]});
  }
  for (const RankedPanel& panel : panels) {
    Layer& shade =
        chart.layers[step > 0 ? std::min(shades - 1, static_cast<std::size_t>((panel.value - least) / step))
                              : 0];
    for (std::size_t k = 0; k < 2; ++k) {
      const double x = chart.x.ticks[panel.markers[k]];
      const double y = chart.y.ticks[panel.markers[1 - k]];
      add_span(shade, x - 0.47, y - 0.47, x + 0.47, y + 0.47);
    }
  }
  return chart;
}

}  // namespace

void add_screen_charts(std::vector<Chart>& charts, const Screen& result, const LeadingPairs& pairs,
                       std::size_t markers) {
  if (!result.state.paired_values.empty())
    charts.push_back(
        objectives_chart(result, fmt::format("the {} screened", count_of(result.state.panels, "panel"))));
  const auto scope_of = [&](const LeadingPairs::Part& part) {
    const std::size_t count = part.markers.size();
    return fmt::format("all {} of the {}{} markers", count_of(count * (count - 1) / 2, "pair"), count,
                       count < markers ? " leading" : "");
  };
  if (const auto& part = pairs.contest) charts.push_back(objectives_chart(part->screen, scope_of(*part)));
  if (const auto& part = pairs.ranked)
    charts.push_back(heat_map(part->screen, part->markers, scope_of(*part)));
}

}  // namespace rocsmith
