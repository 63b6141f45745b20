#include "report/chart/elements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace rocsmith {

Axis axis_over(std::string label, double least, double greatest, double padding) {
  // Values that all but agree get an axis of some length, whose ticks can be told apart.
  const double size = std::max(std::abs(least), std::abs(greatest));
  if (greatest - least <= 1e-9 * size || size < 1e-290) {
    const double half = size < 1e-290 ? 0.5 : size / 10;
    std::tie(least, greatest) = std::pair(least - half, greatest + half);
  }
  const double beyond = padding * (greatest - least);
  Axis axis{std::move(label), least - beyond, greatest + beyond};
  const double rough = (axis.to - axis.from) / 6.5;
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  const double step = unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : rough > unit ? 2 : 1);
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
  const auto last = std::llround(std::floor(axis.to / step + 1e-9));
  for (auto k = std::llround(std::ceil(axis.from / step - 1e-9)); k <= last; ++k) {
    const double at = static_cast<double>(k) * step;
    axis.ticks.push_back(at);
    axis.tick_labels.push_back(decimals > 5 || size >= 1e7 ? fmt::format("{:.11g}", at)
                                                           : fmt::format("{:.{}f}", at, decimals));
    if (size >= 1e7 && step >= size / 1e3) axis.tick_labels.back() = fmt::format("{:.4g}", at);
  }
  return axis;
}

Axis named_axis(const std::vector<std::string>& names) {
  Axis axis{"", 0.5, static_cast<double>(std::max<std::size_t>(names.size(), 1)) + 0.5, {}, names, true};
  for (std::size_t k = names.size(); k > 0; --k) axis.ticks.push_back(static_cast<double>(k));
  return axis;
}

Layer series(std::size_t k, Layer::Kind kind, std::string label) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9"};
  return {.kind = kind,
          .label = std::move(label),
          .colour = colours.at(k % colours.size()),
          .size = kind == Layer::Kind::points ? 3.5 : 1.7,
          .dash = kind == Layer::Kind::line ? static_cast<Layer::Dash>(k % 4) : Layer::Dash::solid,
          .shape = static_cast<Layer::Shape>(k % 4)};
}

Layer guide(double x, double y, double x2, double y2, std::string label) {
  const bool is_named = !label.empty();
  return {.label = std::move(label),
          .x = {x, x2},
          .y = {y, y2},
          .colour = is_named ? "#000000" : "#999999",
          .size = is_named ? 1.2 : 0.8,
          .dash = Layer::Dash::dashed};
}

const std::vector<std::string>& ramp() {
  static const std::vector<std::string> colours{"#440154", "#414487", "#2a788e",
                                                "#22a884", "#7ad151", "#fde725"};
  return colours;
}

void add_point(Layer& layer, double x, double y) {
  layer.x.push_back(x);
  layer.y.push_back(y);
}

void add_span(Layer& layer, double x, double y, double x2, double y2) {
  add_point(layer, x, y);
  layer.x2.push_back(x2);
  layer.y2.push_back(y2);
}

void thin(Chart& chart) {
  constexpr double steps = 700;
  // Everything beyond an end of an axis falls in one step.
  const auto step_of = [](const Axis& axis, double value) {
    return std::floor(std::clamp((value - axis.from) / (axis.to - axis.from), -0.01, 1.01) * steps);
  };
  for (Layer& layer : chart.layers) {
    if (layer.kind != Layer::Kind::line && layer.kind != Layer::Kind::area) continue;
    const std::vector<double> x = std::move(layer.x);
    const std::vector<double> y = std::move(layer.y);
    layer.x = layer.y = {};
    // A point is needed only at a corner: otherwise it is in line with the last one kept and the next.
    for (std::size_t k = 0, kept = 0; k < x.size(); ++k) {
      const auto in_line = [&](const Axis& axis, const std::vector<double>& values) {
        return step_of(axis, values[kept]) == step_of(axis, values[k]) &&
               step_of(axis, values[k]) == step_of(axis, values[k + 1]);
      };
      const auto between = [&](const std::vector<double>& values) {
        return (values[k] - values[kept]) * (values[k + 1] - values[k]) >= 0;
      };
      if (k > 0 && k + 1 < x.size() &&
          ((in_line(chart.x, x) && between(y)) || (in_line(chart.y, y) && between(x))))
        continue;
      add_point(layer, x[k], y[k]);
      kept = k;
    }
  }
}

}  // namespace rocsmith
