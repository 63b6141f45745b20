#include <numbers>

#include "model/calculation.hpp"
#include "roc/intervals.hpp"
#include "roc/spread.hpp"
#include "validate/logistic_inference.hpp"

namespace rocsmith {
namespace {

/// A covariance matrix of more terms than this would fill the output, and is left out.
constexpr std::size_t most_for_covariance = 200;

/// Empty if Wald's intervals hold.
std::string why_not_wald(const PanelFit& fit, const Sample& sample, const Recipe& recipe) {
  if (recipe.entry == nullptr || !recipe.entry->is_logistic || recipe.search.ridge > 0 ||
      recipe.search.lasso > 0)
    return "no interval: --bootstrap gives one";
  const PanelOptions& panel = recipe.panel;
  if (panel.chooses_size || panel.max_markers.value_or(sample.marker_count()) < sample.marker_count() ||
      !panel.positive.empty() || !panel.negative.empty() || recipe.has_limits())
    return "no interval: the terms were chosen from these outcomes, so the usual one would be too narrow. "
           "--bootstrap allows for that";
  if (fit.search.separation != Separation::none) return "no interval: under separation the fit is penalised";
  if (recipe.cutoff.assures_any())
    return "no interval under --assure, which keeps some subjects out of the fit";
  return is_failure(fit.search.stop) ? "no interval: the fit did not converge" : "";
}

void add_wald(PanelFit& fit, const Sample& sample) {
  const Model& model = fit.model;
  std::vector<MarkerRule> rules;
  for (const Term& term : model.terms) rules.push_back(term.rule);
  const Sample used = sample.with_markers(model.columns_in(sample.names()));
  const std::optional<Sample> changed = apply_rules(used, rules);
  const LogisticCovariance covariance = logistic_covariance(changed ? *changed : used, fit.scores);
  const bool is_clustered = std::isfinite(covariance.degrees_of_freedom);
  CoefficientTable& table = fit.coefficients;
  table.intervals = is_clustered ? CoefficientTable::Intervals::sandwich : CoefficientTable::Intervals::wald;
  table.covariance = covariance.matrix;
  if (is_clustered) table.degrees_of_freedom = covariance.degrees_of_freedom;
  for (Index j = 0; j < covariance.matrix.rows(); ++j) {
    Estimate& figure = j == 0 ? table.intercept : table.terms[j - 1];
    const double value = figure.estimate.value();
    const double se = std::sqrt(covariance.matrix(j, j));
    // In units of the SE, since a coefficient can be of any size.
    const Estimate z =
        is_clustered ? student_estimate(value / se, 1, fit.level, covariance.degrees_of_freedom, HUGE_VAL)
                     : normal_estimate(value / se, 1, fit.level, 0, -HUGE_VAL, HUGE_VAL);
    figure = {value, se, z.lower.value() * se, z.upper.value() * se, z.p};
  }
}

Estimate percentiles(double estimate, const Vector& replicates, double level) {
  const std::vector<double> each(replicates.begin(), replicates.end());
  return {estimate, moments(each).sd, quantile(each, (1 - level) / 2), quantile(each, (1 + level) / 2)};
}

/// The intercept and the coefficients of a refit, on the scale of the original's terms.
Vector on_scale_of(const Model& original, const Model& refit, bool log_odds) {
  std::map<std::string_view, const Term*> by_name;
  for (const Term& term : refit.terms) by_name[term.marker] = &term;
  Vector values = Vector::Zero(std::ssize(original.terms) + 1);
  values[0] = refit.intercept;
  for (Index j = 1; j < values.size(); ++j) {
    const Term& own = original.terms[j - 1];
    const auto found = by_name.find(own.marker);
    if (found == by_name.end()) continue;
    const Term& other = *found->second;
    const bool is_alike = other.rule.expression.is_log() == own.rule.expression.is_log() &&
                          other.rule.expression.curve() == nullptr;
    values[j] = !log_odds  ? other.standardised * own.coefficient / own.standardised
                : is_alike ? other.coefficient
                           : other.coefficient * other.sd / own.sd;
  }
  return values;
}

void add_bootstrap(PanelFit& result, const Sample& sample, Recipe recipe, int replicates,
                   const Execution& execution) {
  const Clusters clusters(sample);
  std::vector<Index> labels(sample.rows());
  for (Index row = 0; row < sample.rows(); ++row) labels[row] = clusters.of_row(row);
  // Copies of a subject share a label, so that a method's inner validation keeps them together.
  const Sample labelled(sample.markers(), sample.cases(), sample.names(),
                        {{sample.weights().begin(), sample.weights().end()}, labels});
  recipe.cutoff.forgo_assurance();
  const Model& model = result.model;
  Matrix standardised(replicates, sample.marker_count());
  Matrix values(replicates, model.terms.size() + 1);
  execution.for_each("resampling", replicates, [&](std::size_t k) {
    const Fit refit = fit(
        labelled.with_rows(clusters.resampled_rows(RandomStream(recipe.seed).fork("coefficients").fork(k))),
        recipe, execution.quiet());
    standardised.row(static_cast<Index>(k)) = standardised_coefficients(refit);
    values.row(static_cast<Index>(k)) = on_scale_of(model, refit.model, recipe.gives_log_odds());
  });
  const Vector estimates = standardised_coefficients(result);
  for (Index j = 0; j < estimates.size(); ++j)
    result.spreads.push_back({sample.names()[j], percentiles(estimates[j], standardised.col(j), result.level),
                              static_cast<double>((standardised.col(j).array() != 0).count()) / replicates});

  CoefficientTable& table = result.coefficients;
  if (table.intervals != CoefficientTable::Intervals::none) return;
  table.intervals = CoefficientTable::Intervals::bootstrap;
  if (recipe.gives_log_odds()) table.intercept = percentiles(model.intercept, values.col(0), result.level);
  for (std::size_t j = 0; j < model.terms.size(); ++j) {
    if (table.terms[j].estimate)
      table.terms[j] =
          percentiles(model.terms[j].coefficient, values.col(static_cast<Index>(j) + 1), result.level);
  }
  if (model.terms.size() <= most_for_covariance &&
      std::ranges::all_of(table.terms, [](const Estimate& term) { return term.estimate.has_value(); }))
    table.covariance =
        weighted_gram(Matrix(values.rowwise() - values.colwise().mean()), {}) / (replicates - 1);
}

}  // namespace

void add_coefficient_table(PanelFit& fit, const Sample& sample, const Recipe& recipe,
                           std::optional<int> replicates, const Execution& execution) {
  CoefficientTable& table = fit.coefficients;
  table.gives_log_odds = recipe.gives_log_odds();
  table.reason = why_not_wald(fit, sample, recipe);
  if (table.gives_log_odds) table.intercept = {fit.model.intercept};
  for (const Term& term : fit.model.terms)
    table.terms.push_back(term.rule.expression.curve() != nullptr
                              ? Estimate::unknown("a curve has no one coefficient")
                              : Estimate{term.coefficient});
  if (table.reason.empty() && !table.terms.empty()) add_wald(fit, sample);
  if (replicates) add_bootstrap(fit, sample, recipe, *replicates, execution);
  if (table.intervals != CoefficientTable::Intervals::none) table.reason.clear();
  if (table.terms.size() > most_for_covariance) table.covariance.resize(0, 0);
}

std::optional<double> step_of_doubling(const Term& term) {
  if (term.rule.expression.curve() != nullptr) return std::nullopt;
  const Operation* last =
      term.formula.empty() ? nullptr : parse_calculation(term.formula, term.marker).steps.back().operation;
  const bool is_logged = last != nullptr && last->name.starts_with("log");
  if (term.rule.expression.is_log()) return is_logged ? std::nullopt : std::optional(std::numbers::ln2);
  return is_logged ? std::optional(last->apply(2, 0, 0)) : std::nullopt;
}

Estimate ratio_for(const Estimate& coefficient, double step) {
  const auto ratio = [&](std::optional<double> value) {
    return value && *value * step < 700 ? std::optional(std::exp(*value * step)) : std::nullopt;
  };
  return {ratio(coefficient.estimate), {}, ratio(coefficient.lower), ratio(coefficient.upper), coefficient.p};
}

}  // namespace rocsmith
