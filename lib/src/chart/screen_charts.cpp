#include "chart/screen_charts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "chart/elements.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/roc/chance.hpp"

namespace rocsmith {
namespace {

constexpr Index most_mapped = 15;
/// Pairs times rows times fits of each.
constexpr double most_work = 4e6;

std::string ranking_value(const Screen& result) {
  return fmt::format("{} {}", result.cross_validated ? "Held-out" : "Training",
                     describe(result.target.measure, result.target.range));
}

/// Those of the best panels in turn, and then the best alone.
std::vector<Index> leading_markers(const Screen& result, const Sample& sample) {
  std::vector<Index> candidates;
  for (const RankedPanel& panel : result.state.top)
    candidates.insert(candidates.end(), panel.markers.begin(), panel.markers.end());
  std::ranges::copy(strongest_first(sample), std::back_inserter(candidates));
  std::vector<Index> markers;
  std::set<Index> seen;
  std::ranges::copy_if(candidates, std::back_inserter(markers),
                       [&](Index j) { return seen.insert(j).second; });
  return markers;
}

Chart cloud_chart(const Screen& result, const std::string& scope) {
  const double unit = greatest_value(result.target.measure, result.target.range) / ScreenState::cloud_steps;
  Layer points = series(0, Layer::Kind::points);
  points.size = result.state.cloud.size() > 500 ? 1.2 : 2.3;
  points.opacity = 0.7;
  // In a dense cloud, one point for each few steps covers the same ground.
  const int coarse = result.state.cloud.size() > 40'000 ? 4 : result.state.cloud.size() > 10'000 ? 2 : 1;
  std::set<std::array<int, 2>> taken;
  for (const auto& [first, second] : result.state.cloud) {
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

void add_screen_charts(std::vector<Chart>& charts, const Screen& result, const Sample& sample,
                       const ScreenOptions& options, const Execution& execution) {
  if (!result.state.cloud.empty())
    charts.push_back(
        cloud_chart(result, fmt::format("the {} screened", count_of(result.state.panels, "panel"))));
  if (sample.marker_count() < 2) return;

  ScreenOptions again = options;
  again.target.target = name_of(result.target.measure);
  again.method_names = result.method_names;
  again.check_selection = false;
  again.shard = again.shards = 1;
  if (!again.cross_validate) again.folds = {};
  if (std::exchange(again.size, 2) != 2) {
    again.search = {};
    again.method_names.clear();
    for (const std::string& name : result.method_names) {
      const std::string objective = name.substr(0, name.find(':'));
      if (std::ranges::count(again.method_names, objective) == 0) again.method_names.push_back(objective);
    }
  }
  const std::vector<Index> markers = leading_markers(result, sample);
  const double fits = 1 + (again.cross_validate ? result.folds * result.repeats : 0);
  const auto affordable =
      static_cast<Index>(std::sqrt(2 * most_work / (fits * static_cast<double>(sample.rows()))));
  const auto among = [&](Index count) {
    count = std::clamp<Index>(count, 2, sample.marker_count());
    return std::pair(sample.with_markers(std::span(markers).first(count)),
                     fmt::format("all {} of the {}{} markers", count_of(count * (count - 1) / 2, "pair"),
                                 count, count < sample.marker_count() ? " leading" : ""));
  };
  if (result.method_names.size() == 1) {
    ScreenOptions contest = again;
    contest.method_names.emplace_back(
        again.method_names[0].starts_with("logistic") ? name_of(result.target.measure) : "logistic");
    contest.top = 1;
    const auto [part, scope] = among(affordable);
    charts.push_back(cloud_chart(screen(part, contest, execution), scope));
  }
  if (sample.marker_count() < 3) return;
  const auto [part, scope] = among(std::min(most_mapped, affordable));
  again.top = static_cast<int>(most_mapped * most_mapped);
  charts.push_back(heat_map(screen(part, again, execution), part.names(), scope));
}

}  // namespace rocsmith
