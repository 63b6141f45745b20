#include "rocsmith/validate/fit_panel.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/rounding.hpp"
#include "kernels/order.hpp"
#include "roc/bootstrap.hpp"
#include "roc/intervals.hpp"
#include "roc/spread.hpp"
#include "rocsmith/roc/influence.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "search/panel.hpp"
#include "validate/logistic_inference.hpp"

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

/// A logistic fit of the outcome on held-out scores, moved to the stated prevalence. Each fold's scores and
/// the final model's are compared on the scale of their own training rows.
RiskCalibration calibrate(const Sample& sample, const Recipe& recipe, const Vector& final_scores,
                          double prevalence, const Execution& execution) {
  const Clusters clusters(sample);
  const std::size_t fewest = std::min(clusters.with_cases(), clusters.with_controls());
  if (fewest < 5) throw InputError("a risk needs at least 5 cases and 5 controls to calibrate it on");
  const FoldPlan plan =
      plan_folds(sample, {static_cast<int>(std::min<std::size_t>(10, fewest)), {}, {}}, recipe.seed);
  const std::vector<int>& folds = plan.repeats[0];
  const auto scale_of = [](Values training) {
    const double centre = kernels::median(training);
    const double spread = robust_spread(training, centre);
    return std::pair(centre, spread > 0 ? spread : 1);
  };
  Matrix held_out(sample.rows(), 1);
  execution.for_each("calibrating", plan.count, [&](std::size_t k) {
    const int fold = static_cast<int>(k);
    const Vector scores = train(sample, folds, fold, recipe, execution.quiet()).scores;
    const auto [centre, spread] = scale_of(gather(view(scores), rows_in_fold(folds, fold, false)));
    for (const Index row : rows_in_fold(folds, fold, true))
      held_out(row, 0) = (scores[row] - centre) / spread;
  });
  const Design design(
      Sample(held_out, sample.cases(), {"score"}, {{sample.weights().begin(), sample.weights().end()}, {}}));
  const Scores classes = by_class(sample, final_scores);
  const double true_odds = std::log(prevalence / (1 - prevalence));
  const Design::Scaling& scaling = design.scalings()[0];
  if (scaling.sd == 0) return {prevalence, true_odds, 0};
  const Solution line = fit_logistic(design, execution);
  const double slope = line.weights[0] / scaling.scale;
  // A score that runs backwards on held-out rows is noise, and everyone's risk is the prevalence.
  if (slope <= 0) return {prevalence, true_odds, 0};
  const auto [centre, spread] = scale_of(view(final_scores));
  const double intercept = line.intercept - slope * (scaling.centre + centre / spread);
  return {prevalence, intercept + true_odds - std::log(classes.cases.mass() / classes.controls.mass()),
          slope / spread};
}

void record(PanelFit& result, const Sample& sample, const Recipe& recipe, const Clusters& clusters) {
  Model& model = result.model;
  model.threshold_rule = describe(recipe.cutoff);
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
  if (std::string note = shortfall_note(recipe.cutoff, clusters); !note.empty())
    notes.push_back(std::move(note));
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
  if (options.cutoff.prevalence) {
    Recipe plain = recipe;
    plain.cutoff.assure.reset();
    result.model.risk = calibrate(sample, plain, result.scores, *options.cutoff.prevalence, execution);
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
  if (!same.cutoff.weighs_costs()) same.cutoff.prevalence.reset();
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
