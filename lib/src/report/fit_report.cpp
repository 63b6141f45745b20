#include <fmt/ranges.h>

#include "report/coefficient_report.hpp"
#include "report/csv.hpp"
#include "report/formula.hpp"
#include "report/held_out.hpp"
#include "report/risk_report.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

std::string describe_search(const PanelFit& fit) {
  const Solution& search = fit.search;
  const auto& options = fit.model.options;
  if (!options.contains("objective")) {
    std::vector<std::string> sentences{fmt::format(
        "Method {}, for {}.", fit.model.method, describe(fit.model.target.measure, fit.model.target.range))};
    std::ranges::copy(search.account, std::back_inserter(sentences));
    for (const auto& [name, value] : search.chosen) {
      if (search.account.empty())
        sentences.push_back(fmt::format("The tuned {} penalty is {:.3g}.", name, value));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
  }
  std::string text =
      fmt::format("Objective {} = {:.6g}, by {}", std::get<std::string>(options.at("objective")), fit.value,
                  std::get<std::string>(options.at("optimizer")));
  if (fit.bandwidth) text += fmt::format(" at bandwidth {:.3g}", *fit.bandwidth);
  text += fmt::format(": {}.", describe(search.stop));
  for (const std::string& sentence : search.account) text += " " + sentence;
  if (search.upper_bound)
    text += fmt::format(" No combination can exceed {:.6g}; a larger --budget may close the gap.",
                        *search.upper_bound);
  if (search.arc_degrees > 0)
    text +=
        fmt::format(" The optimal arc is {:.3g} degrees wide, and this is its middle.", *search.arc_degrees);
  if (search.arc_degrees == 0) text += " One marker alone beats every mix of the two.";
  return text;
}

std::string describe_preprocessing(const Model& model) {
  std::vector<std::string> logged;
  for (const Term& term : model.terms) {
    if (term.rule.expression.floor()) logged.push_back(term.marker);
  }
  std::string text;
  if (model.options.at("transform") == OptionValue("auto")) {
    text +=
        logged.empty() ? " No logs were taken." : fmt::format(" Logs were taken of: {}.", list_of(logged, 8));
  }
  if (model.options.at("missing") == OptionValue("median"))
    text += " A missing value becomes the training median.";
  return text;
}

TextTable spreads_for_people(const PanelFit& fit) {
  TextTable table{
      .headings = {"Marker", fmt::format("Standardised ({} interval)", percent(fit.level)), "Chosen"}};
  for (const CoefficientSpread& spread : fit.spreads) {
    if (spread.coefficient.estimate != 0 || spread.chosen >= 0.1) {
      table.rows.push_back({spread.marker, with_interval(spread.coefficient), percent(spread.chosen)});
    }
  }
  return table;
}

TextTable formula_for_people(const Model& model, int digits) {
  TextTable table{.headings = {"Term", "Coefficient", "Standardised"}};
  for (const Term& term : model.terms) {
    table.rows.push_back(
        {describe(term, model.data, digits), coefficient_of(term, digits), fixed(term.standardised)});
  }
  if (model.intercept != 0)
    table.rows.push_back({"(intercept)", fmt::format("{:.{}g}", model.intercept, digits)});
  return table;
}

std::string describe_threshold(const PanelFit& fit) {
  std::string text = fmt::format(
      "Call a case when the score is above {:.{}g} ({}). On the training rows that gives sensitivity {} and "
      "specificity {} (FPF {}).",
      fit.model.threshold, fit.threshold_digits, fit.model.threshold_rule, fixed(fit.training_sensitivity),
      fixed(fit.training_specificity), fixed(1 - fit.training_specificity));
  if (fit.equally_good > 1)
    text += fmt::format(" {} thresholds tie; this is the most specific.", fit.equally_good);
  return text;
}

Json json_of(const FitValidation& validation, const EstimateRows& rows) {
  if (!validation.comparison) return {{"reason", validation.reason}};
  const Comparison& comparison = *validation.comparison;

  Json json{{"folds", comparison.plan.count}, {"level", comparison.level.value()}};
  move_into(json, json_of_held_out(comparison.methods.front(), comparison.target, rows));
  return json;
}

Json json_of(const PointsChart& chart, const EstimateRows& rows) {
  Json json{{"markers", Json::array()}};
  for (const PointsChart::Marker& marker : chart.markers) {
    Json& entry = json["markers"].emplace_back(Json{{"name", marker.name}});
    const EstimateRows own = rows.with("marker", marker.name);
    for (const PointsChart::Band& band : marker.bands) {
      const double from = std::isfinite(band.from) ? band.from : missing_value;
      own.with("from", from).set(entry["bands"].emplace_back(Json{{"from", from}}), "points", band.points);
    }
    if (marker.if_missing) own.set(entry, "if_missing", *marker.if_missing);
  }
  rows.set(json, "cutoff", chart.cutoff);
  rows.set(json, "calls_changed", chart.calls_changed);
  return json;
}

Json json_of(const PanelFit& fit, const EstimateRows& rows) {
  const Solution& search = fit.search;
  const Target& target = fit.model.target;
  Json json{{"method", fit.model.method}, {"target", json_of(target)}};
  Json& account = json["search"] = {{"value", fit.value},
                                    {"status", describe(search.stop)},
                                    {"converged", !is_failure(search.stop)},
                                    {"proven", search.stop == Stop::proven},
                                    {"separation", search.separation != Separation::none},
                                    {"evaluations", search.evaluations}};
  if (!search.account.empty()) account["chose"] = search.account;
  if (search.upper_bound) account["upper_bound"] = *search.upper_bound;
  if (search.arc_degrees) account["arc_degrees"] = *search.arc_degrees;
  for (const PathStep& step : search.path)
    account["path"].push_back({{"marker", fit.markers[step.marker]}, {"value", step.value}});
  const RowLimits& limits = fit.row_limits;
  account["row_limits"] = {{"thorough", limits.thorough},     {"single_climb", limits.single_climb},
                           {"loose", limits.loose},           {"plentiful", limits.plentiful},
                           {"warm_start", limits.warm_start}, {"shapes", limits.shapes}};
  const EstimateRows training = rows.with("kind", "training");
  json["training"] = training.add(target, point_estimates(fit.training));
  Json& cutoff = json["cutoff"];
  training.set(cutoff, "threshold", fit.model.threshold);
  cutoff["rule"] = fit.model.threshold_rule;
  training.set(cutoff, "training_sensitivity", fit.training_sensitivity);
  training.set(cutoff, "training_specificity", fit.training_specificity);
  cutoff["equally_good"] = fit.equally_good;
  if (fit.model.low_threshold) training.set(cutoff, "low_threshold", *fit.model.low_threshold);
  set_zones(json["training"], fit.training_zones, training);
  set_coefficients(json, fit, rows);
  if (fit.points) json["points"] = json_of(*fit.points, rows.with("kind", "points"));
  if (fit.validation) json["held_out"] = json_of(*fit.validation, rows);
  for (const CoefficientSpread& spread : fit.spreads) {
    const EstimateRows own = rows.with("kind", "bootstrap").with("marker", spread.marker);
    Json& entry = json["bootstrap"].emplace_back(
        Json{{"marker", spread.marker}, {"standardised", own.add("standardised", spread.coefficient)}});
    own.set(entry, "chosen", spread.chosen);
  }
  return json;
}

}  // namespace

Report report_on_training(const PanelFit& fit, std::optional<Format> only) {
  const Model& model = fit.model;
  Report report{.notes = fit.notes};
  if (only.value_or(Format::csv) == Format::csv) report.data = formula_table(model);
  if (Json unused; only.value_or(Format::csv) == Format::csv &&
                   fit.coefficients.intervals != CoefficientTable::Intervals::none)
    set_coefficients(unused, fit, EstimateRows(report.data, {"kind", "measure"}));
  if (Json unused; !fit.training_zones.empty())
    set_zones(unused, fit.training_zones,
              EstimateRows(report.data, {"kind", "measure"}).with("kind", "training"));
  if (fit.points) json_of(*fit.points, EstimateRows(report.data, {"kind", "measure"}).with("kind", "points"));
  if (fit.validation) json_of(*fit.validation, EstimateRows(report.data, {"kind", "measure"}));
  report.blocks = {describe(model.data), describe_search(fit) + describe_preprocessing(model)};
  if (!fit.search.path.empty()) {
    TextTable path{.headings = {"Marker added", "Objective"}};
    for (const PathStep& step : fit.search.path)
      path.rows.push_back({fit.markers[step.marker], fixed(step.value, 4)});
    report.blocks.emplace_back(std::move(path));
  }
  report.blocks.emplace_back(Heading{"The score is the sum of coefficient times term:"});
  report.blocks.emplace_back(formula_for_people(model, fit.threshold_digits));
  add_limits_and_curves(report.blocks, model, fit.threshold_digits);
  add_coefficients(report, fit);
  if (!fit.spreads.empty()) {
    report.blocks.emplace_back(Heading{"Refitted on bootstrap resamples:"});
    report.blocks.emplace_back(spreads_for_people(fit));
  }
  report.blocks.emplace_back(describe_threshold(fit));
  if (const auto low = model.low_threshold)
    add_zones(
        report, fit.training_zones, fit.population,
        fmt::format("{}. The lower threshold is for {}. On the training rows, which is optimistic",
                    describe_zones(*low, model.threshold, fit.threshold_digits), model.low_threshold_rule));
  if (model.risk) {
    report.blocks.emplace_back(
        fmt::format("At prevalence {:g}, risk = 1 / (1 + exp(-({:.6g} + {:.6g} * score))), calibrated on "
                    "held-out scores.",
                    model.risk->prevalence.value(), model.risk->intercept, model.risk->slope));
  }

  TextTable training;
  for (std::size_t m = 0; m < fit.training.size(); ++m) {
    const Measure measure = model.target.shown[m];
    training.rows.push_back(
        {describe(measure, model.target.range), fixed(fit.training[m], decimals_for(measure))});
    if (const auto area = standardised_area(measure, model.target.range, fit.training[m]))
      training.rows.back().push_back("standardised " + fixed(area));
  }
  report.blocks.emplace_back(
      Heading{"Training figures (optimistic: cross-validate to see what will hold on new subjects):"});
  report.blocks.emplace_back(std::move(training));
  if (only.value_or(Format::json) != Format::json) {
    add_notes(report, model.data);
    return report;
  }
  Json json = json_of(fit, {});
  json["model"] = json_of(model);
  finish(report, "fit", model.data, std::move(json));
  return report;
}

Report report_on(const PanelFit& fit, std::optional<Format> only) {
  Report report = report_on_training(fit, only);
  if (fit.points) {
    report.blocks.emplace_back(Heading{"Points chart:"});
    std::ranges::move(blocks_of(*fit.points, fit.model.data), std::back_inserter(report.blocks));
  }
  if (!fit.validation) return report;
  if (const auto& comparison = fit.validation->comparison) {
    std::ranges::move(held_out_blocks(*comparison), std::back_inserter(report.blocks));
  } else {
    report.blocks.emplace_back(fmt::format("There was no cross-validation: {}.", fit.validation->reason));
  }
  return report;
}

Report report_on(const Model& model) {
  TextTable table{.headings = {"Term", "Coefficient"}};
  for (const Term& term : std::span(model.terms).first(model.terms.size() - (model.threshold_varies ? 1 : 0)))
    table.rows.push_back({term.marker, shortest(term.coefficient)});
  if (model.intercept != 0) table.rows.push_back({"(intercept)", shortest(model.intercept)});
  Report report{
      .blocks = {Heading{"The score is the sum of coefficient times term:"}, std::move(table),
                 fmt::format("Call a case when the score is above {}.{} It reads {}, which must be in the "
                             "formula's own units: it has no training values to check them by.",
                             describe_threshold(model, 17),
                             model.risk ? " The risk is 1 / (1 + exp(-score))." : "",
                             list_of(model.column_names()))},
      .data = formula_table(model)};
  if (model.low_threshold)
    report.blocks.emplace_back(describe_zones(*model.low_threshold, model.threshold, 15) + ".");
  report.json = text_of({{"command", "define"},
                         {"rocsmith_version", version()},
                         {"model", json_of(model)},
                         {"notes", Json::array()}});
  return report;
}

Columns estimates_of(const PanelFit& fit) {
  DataTable table;
  json_of(fit, EstimateRows(table, {"kind", "marker", "measure"}, {"standardised"}));
  return columns_of(table);
}

}  // namespace rocsmith
