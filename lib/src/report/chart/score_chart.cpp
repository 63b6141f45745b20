#include "report/chart/charts.hpp"

#include "core/rounding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/order.hpp"
#include "report/chart/elements.hpp"
#include "roc/measures.hpp"

namespace rocsmith {

Chart score_chart(Chart chart, const Scores& scores, double threshold, std::optional<double> low_threshold) {
  // A few outliers would squeeze the rest into one bar, so the end bars take them in.
  double from = HUGE_VAL;
  double to = -HUGE_VAL;
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  for (const ClassScores& each : {scores.cases, scores.controls}) {
    from = std::min(from, score_exceeding(each, 0.95 * each.mass()));
    to = std::max(to, score_exceeding(each, 0.05 * each.mass()));
    least = std::min(least, kernels::extent(each.values).least);
    greatest = std::max(greatest, kernels::extent(each.values).greatest);
  }
  const double beyond = to > from ? (to - from) / 2 : HUGE_VAL;
  std::tie(from, to) = std::pair(std::max(least, from - beyond), std::min(greatest, to + beyond));
  if (from > least || to < greatest) chart.caption += " The end bars include the few values beyond them.";
  const Axis reach =
      axis_over("", std::min(from, low_threshold.value_or(threshold)), std::max(to, threshold), 0.001);

  // The threshold is an edge, so that no bar mixes the two calls.
  const auto fewer = static_cast<double>(std::min(scores.cases.size(), scores.controls.size()));
  const double width = (reach.to - reach.from) / std::clamp(2.5 * std::sqrt(fewer), 10.0, 60.0);
  const double first = std::ceil((reach.from - threshold) / width) - 1;
  const double last = std::ceil((reach.to - threshold) / width) - 1;
  const auto edge = [&](std::size_t k) { return threshold + (first + static_cast<double>(k)) * width; };
  double tallest = 0;
  std::vector<double> shares(static_cast<std::size_t>(last - first) + 1);
  for (std::size_t k = 0; k < 2; ++k) {
    const ClassScores& each = k == 0 ? scores.controls : scores.cases;
    const double mass = each.mass();
    std::ranges::fill(shares, 0);
    for (std::size_t i = 0; i < each.size(); ++i) {
      const double bar = std::clamp(std::ceil((each.values[i] - threshold) / width) - 1, first, last);
      shares[static_cast<std::size_t>(bar - first)] += 100 * weight_at(each.weights, i) / mass;
    }
    Layer outline = series(k, Layer::Kind::line, k == 0 ? "Controls" : "Cases");
    add_point(outline, edge(0), 0);
    for (std::size_t bar = 0; bar < shares.size(); ++bar) {
      add_point(outline, edge(bar), shares[bar]);
      add_point(outline, edge(bar + 1), shares[bar]);
    }
    add_point(outline, edge(shares.size()), 0);
    chart.layers.push_back({Layer::Kind::area, "", outline.x, outline.y, {}, {}, outline.colour, 0.25});
    chart.layers.push_back(std::move(outline));
    tallest = std::max(tallest, std::ranges::max(shares));
  }
  chart.x = axis_over(chart.x.label, edge(0), edge(shares.size()), 0.02);
  chart.y = axis_over("Share of the class (%)", 0, tallest * 1.05, 0);
  chart.aspect = 0.65;
  chart.layers.push_back(
      guide(threshold, 0, threshold, chart.y.to,
            fmt::format("Threshold {:.{}g}", threshold,
                        digits_to_divide(threshold, scores.controls.values,
                                         digits_to_divide(threshold, scores.cases.values, 4)))));
  if (low_threshold) {
    chart.layers.push_back(guide(*low_threshold, 0, *low_threshold, chart.y.to,
                                 fmt::format("Low up to {:.4g}", *low_threshold)));
    chart.layers.back().dash = Layer::Dash::dotted;
  }
  return chart;
}

}  // namespace rocsmith
