#include "report/chart/charts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/chart/elements.hpp"

namespace rocsmith {
namespace {

Axis axis_for(std::string label, const std::vector<Estimates>& all, std::optional<double> reference) {
  std::vector<double> values;
  if (reference) values.push_back(*reference);
  for (const Estimates& each : all) {
    for (const Estimate& figure : each.figures) {
      for (const auto& value : {figure.estimate, figure.lower, figure.upper}) {
        if (value && std::isfinite(*value)) values.push_back(*value);
      }
    }
  }
  if (values.empty()) values.push_back(0);
  return axis_over(std::move(label), std::ranges::min(values), std::ranges::max(values), 0.06);
}

/// Sets the series side by side, within `spread` of their place.
double offset_of(std::size_t k, std::size_t count, double spread) {
  return spread * ((static_cast<double>(k) + 0.5) / static_cast<double>(count) - 0.5);
}

}  // namespace

Chart dot_chart(Chart chart, const std::vector<std::string>& names, const std::vector<Estimates>& all,
                std::optional<double> reference) {
  chart.x = axis_for(chart.x.label, all, reference);
  chart.y = named_axis(names);
  const auto rows = static_cast<double>(names.size());
  chart.aspect = std::clamp(rows * (0.055 + 0.022 * static_cast<double>(all.size())), 0.25, 2.4);
  Layer stripes{.kind = Layer::Kind::boxes, .opacity = 0.045};
  for (std::size_t row = 0; row < names.size(); row += 2)
    add_span(stripes, chart.x.from, chart.y.ticks[row] - 0.5, chart.x.to, chart.y.ticks[row] + 0.5);
  chart.layers.push_back(std::move(stripes));
  if (reference) chart.layers.push_back(guide(*reference, chart.y.from, *reference, chart.y.to));
  for (std::size_t k = 0; k < all.size(); ++k) {
    Layer intervals = series(all[k].style.value_or(k), Layer::Kind::segments);
    Layer points = series(all[k].style.value_or(k), Layer::Kind::points, all[k].label);
    if (all.size() > 3) points.size = 2.8;
    for (std::size_t row = 0; row < names.size(); ++row) {
      const Estimate& figure = all[k].figures[row];
      const double y = chart.y.ticks[row] - offset_of(k, all.size(), 0.85);
      if (figure.lower && figure.upper) add_span(intervals, *figure.lower, y, *figure.upper, y);
      if (figure.estimate) add_point(points, *figure.estimate, y);
    }
    chart.layers.insert(chart.layers.end(), {std::move(intervals), std::move(points)});
  }
  return chart;
}

Chart trend_chart(Chart chart, const std::vector<int>& places, const std::vector<Estimates>& all) {
  chart.x = {chart.x.label, 0.5, static_cast<double>(places.size()) + 0.5};
  for (const int place : places) {
    chart.x.ticks.push_back(static_cast<double>(chart.x.ticks.size() + 1));
    chart.x.tick_labels.push_back(std::to_string(place));
  }
  chart.y = axis_for(chart.y.label, all, std::nullopt);
  chart.aspect = 0.75;
  for (std::size_t k = 0; k < all.size(); ++k) {
    Layer intervals = series(all[k].style.value_or(k), Layer::Kind::segments);
    intervals.size = 1;
    Layer line = series(all[k].style.value_or(k), Layer::Kind::line);
    Layer points = series(all[k].style.value_or(k), Layer::Kind::points, all[k].label);
    for (std::size_t place = 0; place < places.size(); ++place) {
      const Estimate& figure = all[k].figures[place];
      const double x = chart.x.ticks[place] + offset_of(k, all.size(), 0.4);
      if (figure.lower && figure.upper) add_span(intervals, x, *figure.lower, x, *figure.upper);
      if (!figure.estimate) continue;
      add_point(line, x, *figure.estimate);
      add_point(points, x, *figure.estimate);
    }
    chart.layers.insert(chart.layers.end(), {std::move(intervals), std::move(line), std::move(points)});
  }
  return chart;
}

std::vector<std::size_t> leading(const std::vector<double>& values, std::size_t most) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t k) { return values[k]; });
  order.resize(std::min(most, order.size()));
  return order;
}

}  // namespace rocsmith
