#pragma once

#include <optional>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/report/chart/chart.hpp"

// Estimates with their intervals. Each function fills in a chart that has its name, title, caption and axes'
// labels.
namespace rocsmith {

/// More rows than this would not fit a page.
inline constexpr std::size_t most_chart_rows = 20;

struct Estimates {
  /// For the legend, or empty.
  std::string label;
  std::vector<Estimate> figures;
  /// So that a method looks the same in every chart. Default: its place in this one.
  std::optional<std::size_t> style = {};
};

/// A row for each name, in which each series has its figure. `reference` gets a vertical line.
Chart dot_chart(Chart chart, const std::vector<std::string>& names, const std::vector<Estimates>& all,
                std::optional<double> reference);

/// A line for each series, through its figures at the whole numbers `places`.
Chart trend_chart(Chart chart, const std::vector<int>& places, const std::vector<Estimates>& all);

/// The places of at most `most` of the greatest values, from the greatest down.
std::vector<std::size_t> leading(const std::vector<double>& values, std::size_t most);

}  // namespace rocsmith
