#include <fmt/format.h>

#include <sstream>

#include "model/inputs.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

using Kind = Calculation::Step::Kind;

/// Empty if it reads a column.
std::optional<double> constant_in(const Calculation& calculation) {
  if (std::ranges::any_of(calculation.steps, &Calculation::Step::reads_column)) return std::nullopt;
  const double value = calculation.values(1, {})[0];
  if (std::isinf(value)) throw InputError(fmt::format("{} has no value", in_quotes(calculation.text())));
  return value;
}

/// Splits a sum into the intercept and coefficients times terms.
void add_terms(Model& model, Calculation sum) {
  std::vector<std::pair<double, Calculation>> waiting{{1, std::move(sum)}};
  while (!waiting.empty()) {
    const auto [factor, part] = std::move(waiting.back());
    waiting.pop_back();
    const std::vector<Calculation> sides = part.arguments();
    const std::string_view operation = sides.empty() ? "" : part.steps.back().operation->name;
    if (const auto constant = constant_in(part)) {
      model.intercept += factor * *constant;
    } else if (operation == "+" || operation == "-") {
      waiting.emplace_back(operation == "+" ? factor : -factor, sides[1]);
      waiting.emplace_back(factor, sides[0]);
    } else if (operation == "negate") {
      waiting.emplace_back(-factor, sides[0]);
    } else if (const auto left = operation == "*" ? constant_in(sides[0]) : std::nullopt) {
      waiting.emplace_back(factor * *left, sides[1]);
    } else if (const auto right = operation == "*" ? constant_in(sides[1]) : std::nullopt) {
      waiting.emplace_back(factor * *right, sides[0]);
    } else if (const auto same = std::ranges::find(model.terms, part.name(), &Term::marker);
               same != model.terms.end()) {
      same->coefficient += factor;
    } else {
      model.terms.push_back(
          {.marker = part.name(), .rule = {}, .coefficient = factor, .formula = part.text()});
    }
  }
}

void add_label(Model& model, const std::string& column, const std::string& label) {
  Levels& levels = model.data.text_markers[column];
  if (std::ranges::count(levels, label) > 0) return;
  if (std::ranges::count(levels, lower_case(label), lower_case) > 0)
    throw InputError(fmt::format("spell the label {} in one way throughout", in_quotes(label)));
  levels.push_back(label);
}

void add_inputs(Model& model, const Calculation& calculation) {
  for (const Calculation::Step& step : calculation.steps) {
    if (step.kind == Kind::factor)
      throw InputError("factor() needs data. Compare the column with each label, as in (site == \"B\").");
    if (!step.reads_column()) continue;
    if (step.kind == Kind::has_label) add_label(model, step.column, step.label);
    if (std::ranges::count(model.inputs, step.column, &Term::marker) == 0)
      model.inputs.push_back({.marker = step.column, .rule = {}});
  }
}

void add_levels(Model& model, const std::string& item) {
  const std::string column = item.substr(0, item.find('='));
  if (column == item || !model.data.text_markers.contains(column))
    throw InputError(fmt::format(
        "--levels is COLUMN=A,B, for a column that the formula compares with a label, but it is {}",
        in_quotes(item)));
  std::istringstream labels(item.substr(column.size() + 1));
  for (std::string label; std::getline(labels >> std::ws, label, ',');) add_label(model, column, label);
}

}  // namespace

Model define_model(const Definition& definition) {
  check_prevalence(definition.prevalence);
  if (definition.prevalence && !definition.log_odds)
    throw InputError("--prevalence has no effect without --log-odds");
  Model model;
  const Calculation score = parse_calculation(definition.score, "--score");
  add_terms(model, score);
  if (model.terms.empty()) throw InputError("--score uses no column");
  add_inputs(model, score);
  const Calculation threshold = parse_calculation(definition.threshold, "--threshold");
  const std::optional<double> fixed = constant_in(threshold);
  model.threshold = fixed.value_or(0);
  model.threshold_varies = !fixed;
  if (!fixed) model.terms.push_back({.marker = "(threshold)", .rule = {}, .formula = threshold.text()});
  add_inputs(model, threshold);
  if (definition.low_threshold && !(definition.low_threshold <= fixed))
    throw InputError("--low-threshold must not be above --threshold, which must then be a number");
  model.low_threshold = definition.low_threshold;
  if (model.low_threshold) model.low_threshold_rule = "as given";
  for (const std::string& item : definition.levels) add_levels(model, item);
  for (const auto& [column, levels] : model.data.text_markers) {
    // Otherwise a misspelt label would silently count as the other one.
    if (levels.size() < 2)
      throw InputError(fmt::format("name every label that {} may have, as in --levels {}", in_quotes(column),
                                   in_quotes(column + "=" + levels[0] + ",other")));
  }
  for (const Term& term : model.terms) calculation_of(term, model);
  if (definition.log_odds) model.risk = {definition.prevalence, 0, 1};
  model.method = "define";
  model.threshold_rule = "as given";
  model.target = resolve_target(definition.target);
  model.options = {{"score", score.text()}, {"threshold", threshold.text()}};
  return model;
}

}  // namespace rocsmith
