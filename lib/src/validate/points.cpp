#include <map>

#include "core/rounding.hpp"
#include "kernels/order.hpp"
#include "rocsmith/validate/fit_panel.hpp"

namespace rocsmith {
namespace {

/// Over the middle 90% of the rows, in the marker that varies most.
constexpr double usual_points = 16;
constexpr std::size_t most_edges = 200;

/// Narrow ranges of one marker, between round numbers, each with its rows' mean part of the score.
struct Cells {
  Cells(const Term& term, Values values) {
    MarkerRule filling = term.rule;
    filling.expression = {};
    filled = as_vector(values).unaryExpr([&](double x) { return filling.apply(x); });
    Vector sorted = filled;
    kernels::sort_ascending(view(sorted));
    const Index rows = sorted.size();
    const double span = sorted[3 * rows / 4] - sorted[rows / 4];

    for (std::size_t k = 1; k < most_edges; ++k)
      edges.push_back(coarsely(sorted[static_cast<Index>(k * rows / most_edges)], span));
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    edges.insert(edges.begin(), -HUGE_VAL);

    const std::vector<double> all = std::exchange(edges, {});
    for (std::size_t k = 0; k < all.size(); ++k) {
      const auto first = std::lower_bound(sorted.begin(), sorted.end(), all[k]);
      const auto end = k + 1 < all.size() ? std::lower_bound(first, sorted.end(), all[k + 1]) : sorted.end();
      if (first == end) continue;
      edges.push_back(edges.empty() ? -HUGE_VAL : all[k]);
      const auto within = sorted.segment(first - sorted.begin(), end - first);
      parts.push_back(term.coefficient *
                      within.unaryExpr([&](double x) { return term.rule.expression.of(x); }).mean());
    }
    Vector own = sorted.unaryExpr([&](double x) { return term.coefficient * term.rule.expression.of(x); });
    kernels::sort_ascending(view(own));
    median = own[rows / 2];
    spread = std::max(own[rows - 1 - rows / 20] - own[rows / 20],
                      (std::ranges::max(parts) - std::ranges::min(parts)) / 20);
  }

  /// From the median's points. Far from there the steps are longer, or a skewed marker would have too many.
  [[nodiscard]] int points_of(std::size_t cell, double unit) const {
    const double points = (parts[cell] - median) / unit;
    const double step = std::abs(points) > 50 ? 25 : std::abs(points) > 15 ? 5 : 1;
    return static_cast<int>(step * std::round(points / step));
  }

  Vector filled;
  std::vector<double> edges;
  std::vector<double> parts;
  double median = 0;
  double spread = 0;
};

int points_at(const PointsChart::Marker& marker, double value) {
  return std::prev(std::ranges::upper_bound(marker.bands, value, {}, &PointsChart::Band::from))->points;
}

/// The total that changes the fewest calls.
void set_cutoff(PointsChart& chart, const std::vector<int>& totals, const Model& model,
                const Vector& scores) {
  // For each total, how many more of its rows the formula calls a case than a control.
  std::map<int, std::ptrdiff_t> balance;
  std::ptrdiff_t changed = 0;
  for (Index row = 0; row < scores.size(); ++row) {
    balance[totals[row]] += model.calls_case(scores[row]) ? 1 : -1;
    changed += model.calls_case(scores[row]) ? 0 : 1;
  }
  chart.calls_changed = changed;
  for (const auto& [total, cases] : balance) {
    changed += cases;
    if (static_cast<std::size_t>(changed) >= chart.calls_changed) continue;
    chart.calls_changed = changed;
    chart.cutoff = total + 1;
  }
}

}  // namespace

PointsChart points_chart(const Model& model, const Sample& sample) {
  const std::vector<Index> columns = model.columns_in(sample.names());
  std::vector<Cells> cells;
  double widest = 1e-300;
  for (std::size_t j = 0; j < columns.size(); ++j)
    widest =
        std::max(widest, cells.emplace_back(model.terms[j], column(sample.markers(), columns[j])).spread);

  PointsChart chart{.markers = {}, .rows = static_cast<std::size_t>(sample.rows())};
  std::vector<int> totals(sample.rows());
  for (std::size_t j = 0; j < cells.size(); ++j) {
    PointsChart::Marker marker{model.terms[j].marker, {}};

    for (std::size_t k = 0; k < cells[j].parts.size(); ++k) {
      const int points = cells[j].points_of(k, widest / usual_points);
      if (k == 0 || marker.bands.back().points != points) marker.bands.push_back({cells[j].edges[k], points});
    }
    if (marker.bands.size() < 2) continue;
    const int least = std::ranges::min(marker.bands, {}, &PointsChart::Band::points).points;
    for (PointsChart::Band& band : marker.bands) band.points -= least;
    if (const auto& stand_in = model.terms[j].rule.if_missing)
      marker.if_missing = points_at(marker, *stand_in);
    for (Index row = 0; row < sample.rows(); ++row) totals[row] += points_at(marker, cells[j].filled[row]);
    chart.markers.push_back(std::move(marker));
  }
  set_cutoff(chart, totals, model, model.scores(sample));
  return chart;
}

}  // namespace rocsmith
