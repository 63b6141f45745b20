#include "report/parts.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/report/model_reports.hpp"
#include "rocsmith/roc/measures.hpp"

namespace rocsmith {
namespace {

std::optional<double> standardised_area(const Target& target, Measure measure, double area) {
  const auto window = window_of(measure, target.range);
  if (!window || window->is_point() || measure == Measure::auc) return std::nullopt;
  return standardised_partial_auc(area, window->from, window->to);
}

std::string describe_search(const Fit& fit) {
  const Solution& search = fit.search;
  std::string text =
      fmt::format("Objective {} = {:.6g}, by {}", std::get<std::string>(fit.model.options.at("objective")),
                  fit.value, std::get<std::string>(fit.model.options.at("optimizer")));
  if (fit.bandwidth) text += fmt::format(" at bandwidth {:.3g}", *fit.bandwidth);
  text += fmt::format(": {}.", describe(search.stop));
  if (search.upper_bound)
    text += fmt::format(" No combination can exceed {:.6g}; a larger --budget may close the gap.",
                        *search.upper_bound);
  if (search.arc_degrees > 0)
    text +=
        fmt::format(" The optimal arc is {:.3g} degrees wide, and this is its middle.", *search.arc_degrees);
  if (search.arc_degrees == 0) text += " One marker alone beats every mix of the two.";
  return text;
}

TextTable formula_for_people(const Model& model) {
  TextTable table{.headings = {"Term", "Coefficient", "Standardised"}};
  for (const Term& term : model.terms) {
    std::string name = term.marker;
    if (const auto levels = model.data.text_markers.find(name); levels != model.data.text_markers.end())
      name += " = " + levels->second[1];
    if (term.rule.log_floor) name = fmt::format("ln(max({}, {:.4g}))", name, *term.rule.log_floor);
    table.rows.push_back({name, fmt::format("{:.6g}", term.coefficient), fixed(term.standardised)});
  }
  if (model.intercept != 0) table.rows.push_back({"(intercept)", fmt::format("{:.6g}", model.intercept)});
  return table;
}

std::string describe_threshold(const Fit& fit) {
  std::string text = fmt::format(
      "Call a case when the score is above {:.6g} ({}). On the training rows that gives sensitivity {} and "
      "specificity {} (FPF {}).",
      fit.model.threshold, fit.model.threshold_rule, fixed(fit.cutoff.sensitivity),
      fixed(fit.cutoff.specificity), fixed(1 - fit.cutoff.specificity));
  if (fit.cutoff.equally_good > 1)
    text += fmt::format(" {} thresholds tie; this is the most specific.", fit.cutoff.equally_good);
  return text;
}

Json json_of(const Fit& fit) {
  const Solution& search = fit.search;
  const Target& target = fit.model.target;
  Json json{{"method", fit.model.method}, {"target", json_of(target)}};
  Json& account = json["search"] = {{"value", fit.value},
                                    {"status", describe(search.stop)},
                                    {"converged", !is_failure(search.stop)},
                                    {"proven", search.stop == Stop::proven},
                                    {"separation", search.separation != Separation::none},
                                    {"evaluations", search.evaluations}};
  if (search.upper_bound) account["upper_bound"] = *search.upper_bound;
  if (search.arc_degrees) account["arc_degrees"] = *search.arc_degrees;
  for (const PathStep& step : search.path)
    account["path"].push_back({{"marker", fit.markers[step.marker]}, {"value", step.value}});
  json["training"] = json_of(target, plain_figures(fit.training));
  for (std::size_t m = 0; m < target.shown.size(); ++m) {
    if (const auto area = standardised_area(target, target.shown[m], fit.training[m])) {
      json["training"][std::string(name_of(target.shown[m]))]["standardised"] = *area;
    }
  }
  json["cutoff"] = {{"threshold", fit.model.threshold},
                    {"rule", fit.model.threshold_rule},
                    {"training_sensitivity", fit.cutoff.sensitivity},
                    {"training_specificity", fit.cutoff.specificity},
                    {"equally_good", fit.cutoff.equally_good}};
  json["model"] = json_of(fit.model);
  return json;
}

}  // namespace

DataTable formula_table(const Model& model) {
  DataTable table{{"kind", "marker", "coefficient", "standardised", "mean", "sd", "transform", "log_floor",
                   "if_missing", "if_below_limit", "label_for_0", "label_for_1"}};
  for (const Term& term : model.terms) {
    const MarkerRule& rule = term.rule;
    const auto found = model.data.text_markers.find(term.marker);
    const Levels levels = found != model.data.text_markers.end() ? found->second : Levels{};
    table.rows.push_back({"marker", term.marker, term.coefficient, term.standardised, term.mean, term.sd,
                          rule.log_floor ? "log" : "none", rule.log_floor.value_or(missing_value),
                          rule.if_missing.value_or(missing_value),
                          rule.if_below_limit.value_or(missing_value), levels[0], levels[1]});
  }
  const auto add_constant = [&](const char* kind, double value) {
    table.rows.push_back({kind, "", value});
    table.rows.back().resize(table.headings.size());
  };
  add_constant("intercept", model.intercept);
  add_constant("threshold", model.threshold);
  if (model.risk) {
    add_constant("risk_intercept", model.risk->intercept);
    add_constant("risk_slope", model.risk->slope);
  }
  return table;
}

Report report_on(const Fit& fit) {
  const Model& model = fit.model;
  Report report{.data = formula_table(model), .notes = fit.notes};
  if (is_failure(fit.search.stop))
    report.notes.push_back(fmt::format("The search {}. Try another --optimizer.", describe(fit.search.stop)));
  report.blocks = {describe(model.data), describe_search(fit)};
  if (!fit.search.path.empty()) {
    TextTable path{.headings = {"Marker added", "Objective"}};
    for (const PathStep& step : fit.search.path)
      path.rows.push_back({fit.markers[step.marker], fixed(step.value, 4)});
    report.blocks.emplace_back(std::move(path));
  }
  report.blocks.emplace_back(Heading{"The score is the sum of coefficient times term:"});
  report.blocks.emplace_back(formula_for_people(model));
  report.blocks.emplace_back(describe_threshold(fit));

  TextTable training;
  for (std::size_t m = 0; m < fit.training.size(); ++m) {
    const Measure measure = model.target.shown[m];
    training.rows.push_back(
        {describe(measure, model.target.range), fixed(fit.training[m], decimals_for(measure))});
    if (const auto area = standardised_area(model.target, measure, fit.training[m]))
      training.rows.back().push_back("standardised " + fixed(area));
  }
  report.blocks.emplace_back(
      Heading{"Training figures (optimistic: use `compare` to see what will hold on new subjects):"});
  report.blocks.emplace_back(std::move(training));
  finish(report, "fit", model.data, json_of(fit));
  return report;
}

}  // namespace rocsmith
