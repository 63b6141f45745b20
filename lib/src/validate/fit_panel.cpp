#include "rocsmith/validate/fit_panel.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/rounding.hpp"

#include "roc/bootstrap.hpp"
#include "roc/intervals.hpp"

#include "rocsmith/roc/influence.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "search/panel.hpp"
#include "validate/logistic_inference.hpp"
#include "validate/risk_fitting.hpp"

namespace rocsmith {
namespace {

std::string method_for(const FitOptions& options, const Target& target) {
  if (options.objective) return *options.objective + (options.optimizer ? ":" + *options.optimizer : "");
  if (!options.optimizer) return "auto";
  // An optimizer alone asks for the first objective that it serves: the target, or else its smooth form.
  const OptimizerEntry& optimizer = find_entry(*options.optimizers, *options.optimizer, "optimizer");
  for (const ObjectiveEntry& entry : *options.objectives) {
    if (entry.measure.value_or(target.measure) == target.measure &&
        optimizer.serves(entry, *entry.make(target.range), 2)) {
      return entry.name + ":" + optimizer.name;
    }
  }
  throw InputError(fmt::format("--optimizer {} needs an --objective", optimizer.name));
}

void record(PanelFit& result, const Sample& sample, const Recipe& recipe, const Clusters& clusters) {
  Model& model = result.model;
  model.threshold_rule = describe(recipe.cutoff);
  if (model.low_threshold) model.low_threshold_rule = describe(recipe.cutoff.each().back());
  model.method = recipe.name;
  model.target = recipe.target;
  model.options = recipe.record();
  if (result.bandwidth) model.options["bandwidth"] = *result.bandwidth;
  model.options.insert(result.search.chosen.begin(), result.search.chosen.end());
  model.seed = recipe.seed;
  const std::vector<Index> columns = model.columns_in(sample.names());
  const bool on_signed_scale = is_on_signed_scale(sample);
  for (std::size_t j = 0; j < columns.size(); ++j) {
    Term& term = model.terms[j];
    term.range = learn_range(column(sample.markers(), columns[j]), sample.cases(),
                             term.rule.expression.is_log(), on_signed_scale);
  }
  model.training_rows = sign_training_rows(model, sample, result.scores);
  if (result.search.by_newton) model.options["optimizer"] = "newton";
  Counts& counts = model.data.counts;
  counts.rows_read = sample.rows();
  counts.cases = sample.cases();
  counts.controls = sample.controls();
  counts.case_subjects = clusters.with_cases();
  counts.control_subjects = clusters.with_controls();
}

void add_notes(PanelFit& result, const Sample& sample, const Recipe& recipe, const Clusters& clusters) {
  std::vector<std::string>& notes = result.notes = notes_on_unused(result.search, sample.names());
  if (const Separation separation = result.search.separation; separation != Separation::none) {
    const bool complete = separation == Separation::complete;
    notes.push_back(fmt::format(
        "{} separation: the markers split {}the cases from the controls, so the likelihood has no maximum. "
        "This fit is "
        "penalised (ridge: a normal prior with SD {} on each coefficient per SD).",
        complete ? "Complete" : "Quasi-complete", complete ? "" : "some of ", separation_prior_sd));
  }
  if (is_failure(result.search.stop))
    notes.push_back(fmt::format("The search {}. Try another --optimizer.", describe(result.search.stop)));
  if (result.model.terms.empty())
    notes.emplace_back("No marker has any weight, so every subject gets the same score.");
  if (sample.marker_count() >= static_cast<Index>(clusters.count())) {
    notes.emplace_back(
        "There are more markers than subjects, so the training figures say nothing about new ones.");
  }
  if (result.search.by_newton) {
    notes.push_back(fmt::format("{} has no single maximum to find here, so this fit is by Newton's method.",
                                recipe.optimizer->name));
  }
  if (std::string note = note_on_floors(result.model, sample); !note.empty())
    notes.push_back(std::move(note));
  if (result.kept_out > 0) {
    const CutoffPlan& cutoff = recipe.cutoff;
    notes.push_back(fmt::format("The threshold was set on {} kept out of the fit.",
                                count_of(result.kept_out, cutoff.class_name())));
    if (result.partners_kept_out > 0) {
      notes.back() +=
          fmt::format(" Subjects and matched sets stay whole, so the fit also lost {}.",
                      count_of(result.partners_kept_out, cutoff.rests_on_cases() ? "control" : "case"));
    }
  }
  if (result.model.risk && result.model.risk->slope == 0) {
    notes.emplace_back(
        "The held-out scores do not rise with the outcome, so every subject's risk is the prevalence.");
  }
  if (result.kept_out_for_low > 0)
    notes.push_back(fmt::format("The lower threshold was set on {} kept out of the fit.",
                                count_of(result.kept_out_for_low, "case")));
  if (result.model.low_threshold == result.model.threshold)
    notes.emplace_back("One threshold meets both aims, so no score is intermediate.");
  for (const CutoffPlan& plan : recipe.cutoff.each()) {
    if (std::string note = shortfall_note(plan, clusters); !note.empty()) notes.push_back(std::move(note));
  }
}

}  // namespace

PanelFit fit_panel(const Sample& sample, const FitOptions& options, const Execution& execution) {
  if (options.bootstrap) check_replicates(*options.bootstrap);
  const Target target = target_for({options.objective.value_or("auto")}, options, true);
  const Recipe recipe =
      make_recipes({method_for(options, target)}, target, options, sample.marker_count()).front();
  if (!recipe.is_linear())
    throw InputError(
        fmt::format("'{}' has no formula to store: it is a baseline for `compare`", recipe.name));
  require_variation(sample);

  PanelFit result;
  result.level = confidence_level(options.level);
  static_cast<Fit&>(result) = fit(sample, recipe, execution);
  result.markers = sample.names();
  result.row_limits = recipe.row_limits;
  const Scores scores = by_class(sample, result.scores);
  result.threshold_digits = digits_to_divide(result.model.threshold, view(result.scores));
  result.training = target.all_of(scores);
  result.training_sensitivity = influence_on_accuracy(scores, result.model.threshold, true).estimate;
  result.training_specificity = influence_on_accuracy(scores, result.model.threshold, false).estimate;
  if (options.cutoff.prevalence)
    result.model.risk = calibrate(sample, recipe, result.scores, *options.cutoff.prevalence, execution);
  result.population = population_of(options.cutoff.prevalence, options.cutoff.is_cohort);
  if (const auto low = result.model.low_threshold) {
    const auto above = [&](double threshold) -> std::vector<Vector> {
      return {(result.scores.array() > threshold).cast<double>()};
    };
    result.training_zones =
        zones_of(sample, {.scores = {}, .calls = above(result.model.threshold), .low_calls = above(*low)},
                 result.population, result.level);
    for (Zone& zone : result.training_zones)
      zone.for_each_estimate([](Estimate& figure) { figure = {figure.estimate}; });
    result.threshold_digits = digits_to_divide(*low, view(result.scores), result.threshold_digits);
  }
  add_coefficient_table(result, sample, recipe, options.bootstrap, execution);
  if (options.level && !options.cross_validate &&
      result.coefficients.intervals == CoefficientTable::Intervals::none)
    throw InputError("--level has no effect on this fit without --bootstrap or --cross-validate");
  const Clusters clusters(sample);
  record(result, sample, recipe, clusters);
  add_notes(result, sample, recipe, clusters);
  if (options.points) result.points = points_chart(result.model, sample);
  if (options.cross_validate) result.validation = validate_fit(result.model, sample, options, execution);
  return result;
}

FitValidation validate_fit(const Model& model, const Sample& sample, const FitOptions& options,
                           const Execution& execution) {
  CompareOptions same;
  static_cast<MethodOptions&>(same) = options;
  same.method_names = {model.method};
  same.target.target = name_of(model.target.measure);
  same.level = options.level;

  const Clusters clusters(sample);
  const std::size_t fewest = std::min(clusters.with_cases(), clusters.with_controls());
  if (fewest < 3) return {std::nullopt, "a class has fewer than 3 subjects"};
  same.folds.folds = static_cast<int>(std::min<std::size_t>(10, fewest));
  try {
    return {compare(sample, same, execution), ""};
  } catch (const InputError& error) {
    return {std::nullopt, error.what()};
  }
}

}  // namespace rocsmith
