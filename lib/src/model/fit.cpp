#include "rocsmith/model/fit.hpp"

#include "model/shapes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "roc/spread.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/methods/registry.hpp"

#include "search/panel.hpp"

namespace rocsmith {
namespace {

Model model_from(const Solution& solution, const LearnedTerms& terms, const Sample& sample, bool log_odds) {
  Model model;
  const Design& design = terms.design.value();
  const double length = solution.weights.cwiseProduct(design.sds()).norm();
  for (Index j = 0; j < design.markers(); ++j) {
    if (solution.weights[j] == 0) continue;
    const Design::Scaling& scaling = design.scalings()[j];
    const double coefficient = solution.weights[j] / scaling.scale;
    const double sd = scaling.sd * std::abs(scaling.scale);
    model.terms.push_back({sample.names()[j], terms.rules[j], log_odds ? coefficient : coefficient / length,
                           coefficient * sd / length, terms.means[j], sd});
    if (log_odds) model.intercept -= coefficient * scaling.centre;
  }
  if (log_odds) model.intercept += solution.intercept;
  // A lone marker is its own score: the threshold is then in its units, and no rounding can merge two values.
  if (!log_odds && model.terms.size() == 1)
    model.terms[0].coefficient = std::copysign(1.0, model.terms[0].coefficient);
  return model;
}

/// How many stored score units make one of the search's.
double stretch(const Model& model, const Solution& solution, const Design& design) {
  Index first = 0;
  while (solution.weights[first] == 0) ++first;
  return model.terms.front().coefficient * design.scalings()[first].scale / solution.weights[first];
}

/// So that a curve's heights are its whole part of the score.
void fold_into_curve(Term& term) {
  auto* curve = std::get_if<Expression::Curve>(&term.rule.expression.form);
  if (curve == nullptr) return;
  for (double& height : curve->heights) height = height * term.coefficient + 0.0;
  term.mean *= term.coefficient;
  term.sd *= std::abs(term.coefficient);
  term.coefficient = 1;
}

/// A lone marker's limits could only tie its most telling values.
void release_limits(Term& term, const Sample& sample) {
  if (!std::exchange(term.rule.expression.clip, std::nullopt)) return;
  const Vector values =
      sample.markers().col(find_marker(sample.names(), term.marker)).unaryExpr([&](double x) {
        return term.rule.apply(x);
      });
  const Moments spread = moments(view(values), sample.weights());
  term.mean = spread.mean;
  term.sd = spread.sd;
}

Fit fit_formula(const Sample& sample, const Recipe& recipe, const Execution& execution) {
  if (recipe.panel.chooses_size && !recipe.picks_one_marker()) {
    Recipe sized = recipe;
    sized.panel.chooses_size = false;
    sized.panel.max_markers = smallest_sufficient_panel(sample, sized, execution);
    Fit result = fit_formula(sample, sized, execution);
    result.search.account.push_back(
        *sized.panel.max_markers < sample.marker_count()
            ? fmt::format(
                  "A panel of {} was the smallest that did not do detectably worse than all the markers.",
                  *sized.panel.max_markers)
            : "No small panel did as well as all the markers.");
    return result;
  }
  const LearnedTerms terms(sample, recipe, execution);
  const Design& design = terms.design.value();
  Fit result;
  result.search = recipe.solve(design, execution);
  Model& model = result.model;
  model = model_from(result.search, terms, sample, recipe.gives_log_odds());
  const double stretched = model.terms.empty() ? 1 : stretch(model, result.search, design);
  std::ranges::for_each(model.terms, fold_into_curve);
  if (model.terms.size() == 1 && !recipe.gives_log_odds()) release_limits(model.terms[0], sample);
  result.scores = model.scores(sample);
  if (!result.scores.allFinite())
    throw InputError("the markers' sizes differ too much for their scores to be represented");
  if (recipe.entry == nullptr) {
    result.value = recipe.target.of(by_class(sample, result.scores));
    return result;
  }
  double unit = 1;
  if (recipe.entry->has_bandwidth() && !model.terms.empty()) {
    result.bandwidth = bandwidth_for(*recipe.entry, recipe.search, design.subjects());
    unit = *result.bandwidth * stretched;
  }
  result.value = recipe.objective->value(by_class(sample, result.scores / unit));
  if (result.value < result.search.value - 1e-9) result.search.withdraw_proof();
  return result;
}

/// Up to half of one class's subjects set an assured threshold, and the formula is fitted without them.
Fit fit_with_assured_thresholds(const Sample& sample, const Recipe& recipe, const Execution& execution) {
  constexpr std::size_t fewest_to_fit_on = 10;
  const Clusters clusters(sample);
  const std::vector<CutoffPlan> plans = recipe.cutoff.each();
  std::array<std::vector<Index>, 2> kept_out;
  std::vector<int> cluster_is_out(clusters.count());
  for (std::size_t k = 0; k < plans.size(); ++k) {
    if (!plans[k].assure) continue;
    kept_out.at(k) =
        assurance_rows(plans[k], clusters, sample.cases(), plans[k].subjects_in(clusters) / 2,
                       fewest_to_fit_on, RandomStream(recipe.seed).fork(k == 0 ? "assure" : "rule out"));
    for (const Index row : kept_out.at(k)) cluster_is_out[clusters.of_row(row)] = 1;
  }
  std::vector<Index> rows;
  std::size_t partners = 0;
  for (Index row = 0; row < sample.rows(); ++row) {
    if (cluster_is_out[clusters.of_row(row)] == 0) {
      rows.push_back(row);
    } else if (plans.size() == 1 && (row < sample.cases()) != recipe.cutoff.rests_on_cases()) {
      ++partners;
    }
  }
  if (rows.empty() || rows.front() >= sample.cases() || rows.back() < sample.cases())
    throw InputError(
        "--assure keeps whole subjects and matched sets out of the fit, which leaves only one class");
  Fit result = fit_formula(sample.with_rows(rows), recipe, execution);
  Model& model = result.model;
  result.scores = model.scores(sample);
  if (recipe.cutoff.assure)
    model.threshold = assured_threshold(plans[0], gather(view(result.scores), kept_out[0]));
  if (recipe.cutoff.assure_rule_out)
    model.low_threshold = assured_threshold(plans[1], gather(view(result.scores), kept_out[1]));
  result.kept_out = kept_out[0].size();
  result.kept_out_for_low = kept_out[1].size();
  result.partners_kept_out = partners;
  return result;
}

}  // namespace

std::size_t choose_thresholds(Model& model, const CutoffPlan& plan, const Scores& scores) {
  const RocCurve curve(scores);
  const Cutoff upper = plan.assure ? Cutoff{model.threshold} : choose_cutoff(curve, plan.rule);
  model.threshold = upper.threshold;
  if (!plan.rule_out) return upper.equally_good;
  const double low = plan.assure_rule_out ? model.low_threshold.value()
                                          : choose_cutoff(curve, plan.each()[1].rule).threshold;
  model.low_threshold = low;
  if (low <= model.threshold) return upper.equally_good;
  // Any threshold between the two meets both aims, so nobody is left in doubt.
  const auto& points = curve.points();
  const auto first_below = std::ranges::find_if(
      points, [&](const auto& point) { return point.score <= std::midpoint(low, model.threshold); });
  const double between = curve.threshold_at(static_cast<std::size_t>(first_below - points.begin()) - 1);
  model.low_threshold = model.threshold = std::clamp(between, model.threshold, low);
  return 1;
}

Fit fit(const Sample& sample, const Recipe& recipe, const Execution& execution) {
  Fit result = recipe.cutoff.assures_any() ? fit_with_assured_thresholds(sample, recipe, execution)
                                           : fit_formula(sample, recipe, execution);
  result.equally_good = choose_thresholds(result.model, recipe.cutoff, by_class(sample, result.scores));
  return result;
}

Vector standardised_coefficients(const Fit& fit) {
  Vector coefficients = fit.search.weights;
  auto term = fit.model.terms.begin();
  for (double& coefficient : coefficients) coefficient = coefficient != 0 ? (term++)->standardised : 0;
  return coefficients;
}

std::string note_on_floors(const Model& model, const Sample& sample) {
  const std::vector<Index> columns = model.columns_in(sample.names());
  std::vector<std::string> items;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const std::optional<double> floor = model.terms[j].rule.expression.floor();
    if (const auto zeros = floor && model.terms[j].rule.apply(0) == std::log(*floor)
                               ? std::ranges::count(column(sample.markers(), columns[j]), 0)
                               : 0;
        zeros > 0)
      items.push_back(
          fmt::format("{} ({}, as {:g})", in_quotes(model.terms[j].marker), count_of(zeros, "zero"), *floor));
  }
  if (items.empty()) return "";
  return fmt::format("Zero has no logarithm, and is taken as half the least positive value: {}.",
                     list_of(items, 5));
}

void require_variation(const Sample& sample) {
  for (Index j = 0; j < sample.marker_count(); ++j) {
    const Values values = column(sample.markers(), j);
    const auto known = std::ranges::find_if(values, [](double x) { return !std::isnan(x); });
    if (std::any_of(known, values.end(), [&](double x) { return x < *known || x > *known; })) return;
  }
  throw InputError(
      fmt::format("there is nothing to fit: every marker is constant ({})", list_of(sample.names(), 10)));
}

}  // namespace rocsmith
