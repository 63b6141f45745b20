#include "rocsmith/validate/evaluate.hpp"

#include <fmt/format.h>

#include "core/rounding.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

Target target_of(const Model& model, TargetOptions options) {
  const OperatingRange& range = model.target.range;
  if (!options.target) options.target = name_of(model.target.measure);
  const Measure measure = measure_named(*options.target);
  if (!options.fpf && !options.fpf_from) options.fpf_from = range.fpf_from;
  if (!options.fpf) options.fpf = range.fpf;
  if (!options.sensitivity && window_of(measure, range).value_or(RocWindow{}).mirrored)
    options.sensitivity = range.sensitivity;
  if (!options.sensitivity_to && measure == Measure::pauc_sensitivity)
    options.sensitivity_to = range.sensitivity_to;
  return resolve_target(options);
}

void withhold_inference(Evaluation& result) {
  const auto withhold = [](Estimate& figure) {
    figure = {.estimate = figure.estimate,
              .reason = "no interval or test: the model was fitted to some or all of these rows"};
  };
  Accuracy& accuracy = result.accuracy;
  std::ranges::for_each(result.figures, withhold);
  for (Estimate* figure :
       {&accuracy.sensitivity, &accuracy.specificity, &accuracy.positive_ratio, &accuracy.negative_ratio})
    withhold(*figure);
  for (auto* figure : {&accuracy.positive_value, &accuracy.negative_value}) {
    if (*figure) withhold(**figure);
  }
  if (result.rival) {
    std::ranges::for_each(result.rival->differences, withhold);
    withhold(result.rival->sensitivity_gain);
    withhold(result.rival->specificity_gain);
  }
  result.notes.emplace_back(
      "Some or all of these are the rows that the model was fitted to. The figures are training figures, and "
      "no "
      "interval or test is valid "
      "for them (Demler et al. 2012). Use new subjects, or `compare` for a cross-validated difference.");
}

}  // namespace

Evaluation evaluate(const Model& model, const Sample& sample, const EvaluateOptions& options,
                    const Execution& execution) {
  if (!options.against && (options.against_lower || options.against_cutoff)) {
    throw InputError("--against-lower and --against-cutoff have no effect without --against");
  }
  check_prevalence(options.prevalence);
  Evaluation result;
  result.target = target_of(model, options.target);
  result.prevalence = options.prevalence || !model.risk ? options.prevalence : model.risk->prevalence;
  result.threshold = model.threshold;
  const Vector scores = model.scores(sample);
  if (!scores.allFinite()) throw InputError("some rows lack a value that the model needs: leave them out");

  const ScoreTests tests(sample, result.target, options.inference, options.seed);
  const auto accuracy_of = [&](const Vector& values, double threshold) {
    return accuracy_at(by_class(sample, values), threshold, tests.clusters(), tests.level(),
                       result.prevalence);
  };
  result.level = tests.level();
  result.threshold_digits = digits_to_divide(model.threshold, view(scores));
  result.weighted = !sample.weights().empty();
  const ScoreAnalysis ours = tests.analyse(by_class(sample, scores), false, execution);
  result.figures = ours.figures;
  result.accuracy = accuracy_of(scores, model.threshold);
  if (options.against) {
    const Index marker = find_marker(sample.names(), *options.against);
    const Vector values = filled_values(sample, marker) * (options.against_lower ? -1 : 1);
    const ScoreAnalysis theirs = tests.analyse(by_class(sample, values), false, execution);
    Rival& rival = result.rival.emplace();
    rival.name = sample.names()[marker];
    rival.figures = theirs.figures;
    rival.differences = tests.differences(ours, theirs);
    if (theirs.figures[0].estimate < 0.5) {
      result.notes.push_back(
          fmt::format("{} has an AUC below 0.5. If it runs the other way, change --against-lower: this "
                      "comparison flatters the model.",
                      rival.name));
    }
    if (options.against_cutoff) {
      const double cutoff = *options.against_cutoff * (options.against_lower ? -1 : 1);
      const Vector more_calls =
          (scores.array() > model.threshold).cast<double>() - (values.array() > cutoff).cast<double>();
      const auto gain = [&](bool of_cases) {
        return paired_calls(by_class(sample, of_cases ? more_calls : Vector(-more_calls)), of_cases,
                            tests.clusters(), tests.level());
      };
      rival.accuracy = accuracy_of(values, cutoff);
      rival.sensitivity_gain = gain(true);
      rival.specificity_gain = gain(false);
    }
  }
  result.on_training_rows = has_training_rows(model, sample);
  if (result.on_training_rows) withhold_inference(result);
  return result;
}

}  // namespace rocsmith
