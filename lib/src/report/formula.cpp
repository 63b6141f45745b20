#include "report/formula.hpp"

#include <fmt/ranges.h>

#include "report/csv.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

/// A band's values in words.
std::string describe_band(const PointsChart::Marker& marker, std::size_t k, const DataSummary& data) {
  if (const auto levels = data.text_markers.find(marker.name); levels != data.text_markers.end())
    return levels->second.at(k);
  return k == 0 ? "under " + shortest(marker.bands[1].from) : "from " + shortest(marker.bands[k].from);
}

}  // namespace

std::string describe(const Term& term, const DataSummary& data, int digits) {
  if (term.rule.expression.curve() != nullptr) return fmt::format("curve({})", term.marker);
  std::string name = term.marker;
  // A name that was given to a term, or a floor under its log, would hide how it is computed.
  if (!term.formula.empty() && term.formula != name && term.formula != "`" + name + "`") name = term.formula;
  if (const auto levels = data.text_markers.find(name); levels != data.text_markers.end())
    name += " = " + levels->second[1];
  return term.rule.expression.written(
      name, {"ln({x})", "max({x}, {low})", "{x} within {low} to {high}", {}, digits});
}

std::string describe_threshold(const Model& model, int digits) {
  if (model.threshold_varies) return model.terms.back().formula;
  return digits < 17 ? fmt::format("{:.{}g}", model.threshold, digits) : shortest(model.threshold);
}

std::string coefficient_of(const Term& term, int digits) {
  return term.rule.expression.curve() != nullptr ? "" : fmt::format("{:.{}g}", term.coefficient, digits);
}

void add_limits_and_curves(std::vector<Report::Block>& blocks, const Model& model, int digits) {
  if (std::ranges::any_of(model.terms,
                          [](const Term& term) { return term.rule.expression.clip.has_value(); }))
    blocks.emplace_back("A value that is not within its limits is taken as the nearer one.");
  TextTable table{.headings = {"Marker", "Straight against", "Knot", "Adds to the score"}, .word_columns = 2};
  for (const Term& term : model.terms) {
    const Expression::Curve* curve = term.rule.expression.curve();
    for (std::size_t k = 0; curve != nullptr && k < curve->knots.size(); ++k) {
      table.rows.push_back({k == 0 ? term.marker : "",
                            k > 0                 ? ""
                            : curve->on_log_scale ? "its log"
                                                  : "its value",
                            fmt::format("{:.{}g}", curve->knots[k], digits),
                            fmt::format("{:.{}g}", term.coefficient * curve->heights[k], digits)});
    }
  }
  if (table.rows.empty()) return;
  add_heading(blocks, "A curve has no coefficient. It is straight between its knots, and flat beyond them:");
  blocks.emplace_back(std::move(table));
}

std::vector<Report::Block> blocks_of(const PointsChart& chart, const DataSummary& data) {
  std::vector<Report::Block> blocks{
      fmt::format("Take each marker's points from the last line that its value reaches, and add them. A "
                  "total of {} or more is "
                  "called a case. Rounding to whole points changes {} of the {} training calls.",
                  chart.cutoff, chart.calls_changed, chart.rows)};
  for (const PointsChart::Marker& marker : chart.markers) {
    TextTable table{.headings = {marker.name, "Points"}};
    for (std::size_t k = 0; k < marker.bands.size(); ++k)
      table.rows.push_back({describe_band(marker, k, data), std::to_string(marker.bands[k].points)});
    if (marker.if_missing) table.rows.push_back({"missing", std::to_string(*marker.if_missing)});
    blocks.emplace_back(std::move(table));
  }
  return blocks;
}

DataTable formula_table(const Model& model) {
  DataTable table{{"kind",           "marker",
                   "coefficient",    "standardised",
                   "mean",           "sd",
                   "transform",      "log_floor",
                   "if_missing",     "if_below_limit",
                   "label_for_0",    "label_for_1",
                   "if_below_x",     "if_above_x",
                   "missing_codes",  "below_limit_codes",
                   "if_above_limit", "above_limit_codes",
                   "lower_limit",    "upper_limit",
                   "undetected",     "plausible_from",
                   "plausible_to",   "least_possible",
                   "clip_from",      "clip_to",
                   "knot",           "height"}};
  const CellCodes& codes = model.data.codes;
  std::vector<Term> all = model.inputs;
  all.insert(all.end(), model.terms.begin(), model.terms.end());
  if (!model.inputs.empty()) table.headings.insert(table.headings.end() - 2, {"formula", "labels"});
  for (const Term& term : all) {
    const bool is_input = !model.inputs.empty() && term.formula.empty();
    const MarkerRule& rule = term.rule;
    const Levels levels = model.levels_of(term) != nullptr ? *model.levels_of(term) : Levels(2);
    const MarkerReading reading = model.reading_of(term);
    const Expression::Curve* curve = rule.expression.curve();
    const std::array clip = rule.expression.clip.value_or(std::array{missing_value, missing_value});
    table.rows.push_back({is_input                                         ? "input"
                          : model.threshold_varies && &term == &all.back() ? "added_to_threshold"
                                                                           : "marker",
                          term.marker,
                          curve != nullptr || is_input ? missing_value : term.coefficient,
                          term.standardised,
                          term.mean,
                          term.sd,
                          curve != nullptr && curve->on_log_scale ? "log curve" : rule.expression.name(),
                          rule.expression.floor().value_or(missing_value),
                          rule.if_missing.value_or(missing_value),
                          rule.if_below_limit.value_or(missing_value),
                          levels[0],
                          levels[1],
                          "min(x, x / 2)",
                          "x",
                          fmt::format("{}", fmt::join(codes.missing, ", ")),
                          fmt::format("{}", fmt::join(codes.below_limit, ", ")),
                          rule.if_above_limit.value_or(missing_value),
                          fmt::format("{}", fmt::join(codes.above_limit, ", ")),
                          reading.lower ? reading.lower->limit : missing_value,
                          reading.upper ? reading.upper->limit : missing_value,
                          std::string(name_of(reading.undetected)),
                          term.range.plausible[0],
                          term.range.plausible[1],
                          term.range.least_possible.value_or(missing_value),
                          clip[0],
                          clip[1]});
    if (!model.inputs.empty())
      table.rows.back().insert(
          table.rows.back().end(),
          {term.formula, levels[0].empty() ? "" : fmt::format("{}", fmt::join(levels, ", "))});
    for (std::size_t k = 0; curve != nullptr && k < curve->knots.size(); ++k) {
      auto& row = table.rows.emplace_back(std::vector<DataTable::Cell>{"knot", term.marker});
      row.resize(table.headings.size() - 2);
      row.insert(row.end(), {curve->knots[k], term.coefficient * curve->heights[k]});
    }
  }
  const auto add_constant = [&](const char* kind, double value) {
    table.rows.push_back({kind, "", value});
    table.rows.back().resize(table.headings.size());
  };
  add_constant("intercept", model.intercept);
  add_constant("threshold", model.threshold);
  if (model.low_threshold) add_constant("low_threshold", *model.low_threshold);
  if (model.risk) {
    add_constant("risk_intercept", model.risk->intercept);
    add_constant("risk_slope", model.risk->slope);
  }
  return table;
}

}  // namespace rocsmith
