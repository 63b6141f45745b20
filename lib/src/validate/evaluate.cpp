#include "rocsmith/validate/evaluate.hpp"

#include <fmt/format.h>

#include <boost/math/special_functions/beta.hpp>

#include "core/parse_whole.hpp"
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

const Estimate& figure_of(const Evaluation& result, std::size_t measure) {
  return measure == 0   ? result.figures[0]
         : measure == 1 ? result.accuracy.sensitivity
                        : result.accuracy.specificity;
}

/// It is exact for a share of independent subjects. Otherwise the figure counts as a share of as many as its
/// SE implies.
Goal test_minimum(const Evaluation& result, std::size_t measure, double minimum, const Clusters& clusters) {
  if (!(minimum > 0 && minimum < 1))
    throw InputError(fmt::format("--min-{} is a fraction between 0 and 1 (write 80% as 0.8), but it is {}",
                                 level_measures.at(measure), minimum));
  Goal goal{measure, minimum, figure_of(result, measure)};
  const double share = goal.found.estimate.value();
  const std::array subjects{std::min(clusters.with_cases(), clusters.with_controls()), clusters.with_cases(),
                            clusters.with_controls()};
  const auto own = static_cast<double>(subjects.at(measure));
  double worth = goal.found.se ? share * (1 - share) / std::pow(*goal.found.se, 2) : own;
  // DeLong's variance shrinks by luck when the AUC is high. Hanley and McNeil's at the minimum does not.
  if (measure == 0)
    worth = std::min(worth, minimum * (1 - minimum) /
                                auc_variance_at(minimum, static_cast<double>(subjects[1]),
                                                static_cast<double>(subjects[2])));
  goal.found.p = share > 0 ? boost::math::ibeta(share * worth, (1 - share) * worth + 1, minimum) : 1;
  goal.is_shown = *goal.found.p <= (1 - result.level) / 2;
  return goal;
}

/// From a rule such as "specificity at least 0.9, assured with 95% confidence".
std::optional<double> aim_in(std::string_view rule, std::size_t measure) {
  const std::string opening = fmt::format("{} at least ", level_measures.at(measure));
  return rule.starts_with(opening)
             ? parse_whole<double>(rule.substr(opening.size(), rule.find(',') - opening.size()))
             : std::nullopt;
}

/// Its own if it has them, else its calls, and else a logistic fit to these rows.
std::optional<Vector> risks_of_rival(const Sample& sample, const Vector& values,
                                     const std::optional<Vector>& calls, const EvaluateOptions& options,
                                     Evaluation& result, const Execution& execution) {
  std::optional<RiskCalibration> risk = options.against_risk;
  if (!risk && calls) return calls;
  if (!risk) {
    const auto line = calibration_line(sample, values, result.population.value(), true, execution);
    if (!line) return std::nullopt;
    risk = {{}, (*line)[0], (*line)[1]};
    result.notes.push_back(
        fmt::format("In the decision curve, {} has risks from a logistic fit to these rows. --against-cutoff "
                    "would use its own calls.",
                    options.against.value()));
  }
  return values.unaryExpr([&](double x) { return risk->at(x); });
}

void add_risks(Evaluation& result, const Model& model, const Sample& sample, const Vector& scores,
               const Execution& execution) {
  if (!model.risk) return;
  if (!result.population) {
    result.notes.emplace_back(
        "The risks were not checked. Give --prevalence, or --prevalence sample if these subjects are a "
        "cohort.");
    return;
  }
  result.risks = check_risks(sample, model.risk->intercept + model.risk->slope * scores.array(),
                             *result.population, result.level, 1, execution);
  if (has_recalibration_rows(model, sample))
    result.risks->withhold_inference(
        "no interval or test: the risks were recalibrated on some or all of these rows");
}

void add_goals(Evaluation& result, const Model& model, const EvaluateOptions& options,
               const Clusters& clusters) {
  for (const std::size_t measure : {1, 2}) {
    if (const auto wanted = aim_in(model.threshold_rule, measure))
      result.aim = {measure, *wanted, figure_of(result, measure)};
  }
  if (const auto wanted = aim_in(model.low_threshold_rule, 1); wanted && !result.zones.empty()) {
    const Estimate& missed = result.zones[0].of_cases;
    result.low_aim = {
        1,
        *wanted,
        {1 - missed.estimate.value(), missed.se, 1 - missed.upper.value(), 1 - missed.lower.value()}};
  }
  for (const std::size_t measure : {1, 2, 0}) {
    if (const auto& minimum = options.minimums.at(measure))
      result.minimums.push_back(test_minimum(result, measure, *minimum, clusters));
  }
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
  result.breakdown.for_each_estimate(withhold);
  if (result.aim) withhold(result.aim->found);
  if (result.low_aim) withhold(result.low_aim->found);
  for (Zone& zone : result.zones) zone.for_each_estimate(withhold);
  if (result.risks) result.risks->withhold_inference(result.figures[0].reason);
  for (Goal& goal : result.minimums) {
    withhold(goal.found);
    goal.is_shown = false;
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
  result.population = population_of(options.is_cohort                   ? share_of_cases(sample)
                                    : options.prevalence || !model.risk ? options.prevalence
                                                                        : model.risk->prevalence,
                                    options.is_cohort);
  result.low_threshold = model.low_threshold;
  result.threshold = model.threshold;
  result.threshold_varies = model.threshold_varies;
  const Vector scores = model.scores(sample);
  if (!scores.allFinite()) throw InputError("some rows lack a value that the model needs: leave them out");

  const ScoreTests tests(sample, result.target, options.inference, options.seed);
  const auto accuracy_of = [&](const Vector& values, double threshold) {
    return accuracy_at(by_class(sample, values), threshold, tests.clusters(), tests.level(),
                       result.population);
  };
  result.level = tests.level();
  result.threshold_digits = digits_to_divide(model.threshold, view(scores));
  result.weighted = !sample.weights().empty();
  const ScoreAnalysis ours = tests.analyse(by_class(sample, scores), false, execution);
  result.figures = ours.figures;
  const Vector calls =
      ((model.threshold_varies ? model.against_threshold(sample) : scores).array() > model.threshold)
          .cast<double>();
  result.accuracy = accuracy_of(calls, 0.5);
  if (const auto low = model.low_threshold) {
    result.zones = zones_of(
        sample, {.scores = {}, .calls = {calls}, .low_calls = {(scores.array() > *low).cast<double>()}},
        result.population, result.level);
    result.threshold_digits = digits_to_divide(*low, view(scores), result.threshold_digits);
  }
  add_goals(result, model, options, tests.clusters());
  add_risks(result, model, sample, scores, execution);
  if (!options.columns.empty())
    result.breakdown = break_down(sample, {{scores}, {calls}}, options.columns, result.target.range,
                                  result.level, options.seed, execution);
  if (options.columns.site)
    result.site_effects = site_effects(sample.with_markers(model.columns_in(sample.names())),
                                       *options.columns.site, result.level);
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
    std::optional<Vector> any_calls;
    if (options.against_cutoff || options.against_calls) {
      const Vector& their_calls =
          *(any_calls =
                options.against_cutoff
                    ? Vector((values.array() > *options.against_cutoff * (options.against_lower ? -1 : 1))
                                 .cast<double>())
                    : sample.markers().col(find_marker(sample.names(), options.against_calls.value())));
      const Vector more_calls = calls - their_calls;
      const auto gain = [&](bool of_cases) {
        return paired_calls(by_class(sample, of_cases ? more_calls : Vector(-more_calls)), of_cases,
                            tests.clusters(), tests.level());
      };
      rival.accuracy = accuracy_of(their_calls, 0.5);
      rival.sensitivity_gain = gain(true);
      rival.specificity_gain = gain(false);
    }
    if (const auto risks = result.risks
                               ? risks_of_rival(sample, values, any_calls, options, result, execution)
                               : std::nullopt) {
      const std::vector<NetBenefit> curve =
          decision_curve(sample, *risks, result.population.value(), result.level);
      for (std::size_t k = 0; k < curve.size(); ++k)
        result.risks.value().net_benefit[k].against = curve[k].model;
    }
  }
  result.on_training_rows = has_training_rows(model, sample);
  if (result.on_training_rows) withhold_inference(result);
  return result;
}

}  // namespace rocsmith
