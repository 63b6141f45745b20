#include "rocsmith/model/fit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/roc/spread.hpp"
#include "rocsmith/search/logistic_regression.hpp"

namespace rocsmith {
namespace {

std::vector<std::string> notes_on(const Solution& solution, const Sample& sample) {
  using Reason = UnusedMarker::Reason;
  std::map<Reason, std::vector<std::string>> unused;
  for (const auto& [marker, reason, original] : solution.unused) {
    const std::string& name = sample.names()[marker];
    unused[reason].push_back(
        reason == Reason::repeated ? fmt::format("{} (as {})", name, sample.names()[original]) : name);
  }
  const std::map<Reason, std::string_view> because{{Reason::constant, "constant"},
                                                   {Reason::repeated, "a repeat of another marker"},
                                                   {Reason::combination, "a combination of earlier markers"}};
  std::vector<std::string> notes;
  notes.reserve(unused.size());
  for (const auto& [reason, names] : unused)
    notes.push_back(fmt::format("Not used, being {}: {}.", because.at(reason), list_of(names, 10)));
  if (solution.separation != Separation::none) {
    notes.push_back(
        fmt::format("{} separation: the markers split {}the cases from the controls, so the likelihood has "
                    "no maximum. This fit is "
                    "penalised (ridge: a normal prior with SD {} on each coefficient per SD).",
                    solution.separation == Separation::complete ? "Complete" : "Quasi-complete",
                    solution.separation == Separation::complete ? "" : "some of ", separation_prior_sd));
  }
  if ((solution.weights.array() != 0).count() >= sample.rows()) {
    notes.emplace_back(
        "There are more markers than rows, so the training figures say nothing about new subjects.");
  }
  return notes;
}

/// How many stored score units make one of the search's.
double stretch(const Model& model, const Solution& solution, const Design& design) {
  Index first = 0;
  while (solution.weights[first] == 0) ++first;
  return model.terms.front().coefficient * design.scalings()[first].scale / solution.weights[first];
}

}  // namespace

Model model_from(const Solution& solution, const Design& design, const Sample& preprocessed,
                 const std::vector<MarkerRule>& rules, bool scale_free) {
  Model model;
  const double length = solution.weights.cwiseProduct(design.sds()).norm();
  for (Index j = 0; j < design.markers(); ++j) {
    if (solution.weights[j] == 0) continue;
    const Design::Scaling& scaling = design.scalings()[j];
    const double coefficient = solution.weights[j] / scaling.scale;
    const double sd = scaling.sd * std::abs(scaling.scale);
    model.terms.push_back({preprocessed.names()[j], rules[j], scale_free ? coefficient / length : coefficient,
                           coefficient * sd / length,
                           moments(column(preprocessed.markers(), j), preprocessed.weights()).mean, sd});
    if (!scale_free) model.intercept -= coefficient * scaling.centre;
  }
  if (!scale_free) model.intercept += solution.intercept;
  // A lone marker is its own score: the threshold is then in its units, and no rounding can merge two values.
  if (scale_free && model.terms.size() == 1)
    model.terms[0].coefficient = std::copysign(1.0, model.terms[0].coefficient);
  return model;
}

Fit fit(const Sample& sample, const Recipe& recipe, const Execution& execution) {
  const std::vector<MarkerRule> rules = learn_rules(sample, recipe.preprocess);
  const std::optional<Sample> changed = apply_rules(sample, rules);
  const Sample& preprocessed = changed ? *changed : sample;
  const Design design(preprocessed);

  Fit result;
  result.markers = sample.names();
  result.search = recipe.solve(design, execution);
  result.notes = notes_on(result.search, sample);
  Model& model = result.model;
  model = model_from(result.search, design, preprocessed, rules, recipe.entry->scale_free);
  model.method = recipe.name;
  model.target = recipe.target;
  model.options = recipe.record();
  model.seed = recipe.seed;

  result.scores = model.scores(sample);
  if (!result.scores.allFinite())
    throw InputError("the markers' sizes differ too much for their scores to be represented");
  double unit = 1;
  if (recipe.entry->has_bandwidth() && !model.terms.empty()) {
    result.bandwidth = bandwidth_for(*recipe.entry, recipe.search, design.subjects());
    model.options["bandwidth"] = *result.bandwidth;
    unit = *result.bandwidth * stretch(model, result.search, design);
  }
  result.value = recipe.objective->value(by_class(sample, result.scores / unit));
  if (result.search.stop == Stop::proven && result.value < result.search.value - 1e-9)
    result.search.stop = Stop::finished;
  result.cutoff = choose_cutoff(RocCurve(by_class(sample, result.scores)), recipe.cutoff);
  model.threshold = result.cutoff.threshold;
  model.threshold_rule = describe(recipe.cutoff);
  return result;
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

Fit fit(const Sample& sample, const FitOptions& options, const Execution& execution) {
  const Target target =
      target_for(options.objective ? std::vector{*options.objective} : std::vector<std::string>{}, options);
  std::string method = options.objective.value_or(smooth_objective_for(target.measure, options));
  if (options.optimizer) method += ":" + *options.optimizer;
  const Recipe recipe = make_recipes({method}, target, options, sample.marker_count()).front();
  require_variation(sample);
  Fit result = fit(sample, recipe, execution);
  result.training = target.all_of(by_class(sample, result.scores));
  Counts& counts = result.model.data.counts;
  counts.rows_read = sample.rows();
  counts.cases = counts.case_subjects = sample.cases();
  counts.controls = counts.control_subjects = sample.controls();
  return result;
}

}  // namespace rocsmith
