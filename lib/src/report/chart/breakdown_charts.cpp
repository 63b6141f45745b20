#include "report/chart/charts.hpp"
#include "report/chart/elements.hpp"
#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// A forest plot's rows, with the figures of each measure.
struct Forest {
  std::vector<std::string> names;
  ForEachMeasure<std::vector<Estimate>> figures;

  void add(std::string name, const ForEachMeasure<Estimate>& row) {
    names.push_back(std::move(name));
    for (std::size_t m = 0; m < row.size(); ++m) figures.at(m).push_back(row.at(m));
  }

  void add_levels(const SubgroupResult& result, bool with_column) {
    for (const LevelResult& level : result.levels)
      add(fmt::format("{}{} ({} + {})", with_column ? result.column + ": " : "", level.level, level.cases,
                      level.controls),
          level.figures);
  }

  void draw(std::vector<Chart>& charts, const std::string& name, const std::string& title,
            std::string caption, std::optional<double> overall_auc) {
    constexpr std::size_t most_rows = 2 * most_chart_rows;
    if (names.size() > most_rows)
      caption += fmt::format(" The first {} of {} rows are shown.", most_rows, names.size());
    names.resize(std::min(names.size(), most_rows));
    for (std::vector<Estimate>& each : figures) each.resize(names.size());
    charts.push_back(
        dot_chart({name, title + ": calls at the one threshold", caption, {"Share called rightly"}}, names,
                  {{"Sensitivity", figures[1]}, {"Specificity", figures[2]}}, std::nullopt));
    charts.push_back(
        dot_chart({name + "-auc",
                   title + ": AUC",
                   caption + (overall_auc ? " The line is the AUC of all the rows together." : ""),
                   {"AUC"}},
                  names, {{"", figures[0]}}, overall_auc));
  }
};

}  // namespace

void add_breakdown_charts(std::vector<Chart>& charts, const Breakdown& breakdown, const std::string& whose,
                          const Estimate& auc, double level) {
  const std::string caption =
      fmt::format("In brackets are the cases and the controls. Bars are {} intervals.", percent(level));
  Forest subgroups;
  for (const SubgroupResult& result : breakdown.subgroups) subgroups.add_levels(result, true);
  if (!subgroups.names.empty())
    subgroups.draw(charts, "subgroups", whose + " by subgroup", caption, auc.estimate);
  if (const auto& result = breakdown.sites) {
    const ForEachMeasure<PooledOverSites>& pooled = result->pooled;
    Forest sites;
    sites.add("Pooled over sites", {pooled[0].mean, pooled[1].mean, pooled[2].mean});
    sites.add("Expected at a new site", {pooled[0].new_site, pooled[1].new_site, pooled[2].new_site});
    sites.add_levels(*result, false);
    sites.draw(charts, "sites", fmt::format("{} by {}", whose, result->column), caption, std::nullopt);
  }
}

void add_adjusted_chart(std::vector<Chart>& charts, const AdjustedRoc& adjusted, Trace plain,
                        const std::string& whose, const Target& target) {
  if (adjusted.tpf.empty()) return;
  Trace trace{with_auc("Adjusted", adjusted.figures[0]), {0}, {0}};
  for (std::size_t step = 0; step < adjusted.tpf.size(); ++step) {
    trace.fpf.push_back(static_cast<double>(step) / static_cast<double>(adjusted.tpf.size() - 1));
    trace.tpf.push_back(adjusted.tpf[step]);
  }
  plain.label = "Not adjusted" + plain.label.substr(plain.label.rfind(", AUC"));
  plain.operating_point.reset();
  plain.band = {};
  add_roc_charts(charts,
                 {"roc-adjusted", fmt::format("{}, adjusted for {}", whose, list_of(adjusted.covariates, 4)),
                  "The adjusted curve compares each case with controls who have the same covariates."},
                 {std::move(trace), std::move(plain)}, target);
  charts.pop_back();
}

}  // namespace rocsmith
