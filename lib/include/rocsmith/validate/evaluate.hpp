#pragma once

#include "rocsmith/model/model.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/validate/risks.hpp"
#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith {

struct EvaluateOptions {
  /// What is left unset is as the model was fitted.
  TargetOptions target;
  InferenceOptions inference;
  /// A marker of the sample: the existing test to compare with.
  std::optional<std::string> against;
  bool against_lower = false;
  /// The existing test's own threshold, to compare sensitivity and specificity too.
  std::optional<double> against_cutoff;
  /// In place of that threshold, a marker that is 1 where the existing test calls a case.
  std::optional<std::string> against_calls;
  /// The least AUC, sensitivity and specificity that would be acceptable, each for a one-sided test.
  ForEachMeasure<std::optional<double>> minimums;
  StudyColumns columns;
  /// Default: the model's, if it has one.
  std::optional<double> prevalence;
  /// The rows are a cohort, so the prevalence is their own.
  bool is_cohort = false;
  /// How the existing test's values become risks, if it is a model that has them.
  std::optional<RiskCalibration> against_risk;
  std::uint64_t seed = default_seed;
};

struct Rival {
  std::string name;
  std::vector<Estimate> figures;
  /// The model's less the rival's.
  std::vector<Estimate> differences;
  std::optional<Accuracy> accuracy;
  Estimate sensitivity_gain;
  Estimate specificity_gain;
};

/// A figure beside the value that it should reach.
struct Goal {
  /// Its place in `level_measures`.
  std::size_t measure;
  double wanted;
  /// For a minimum, `p` is that of the one-sided test.
  Estimate found;
  bool is_shown = false;
};

struct Evaluation {
  Target target;
  double level = 0;
  std::optional<Population> population;
  double threshold = 0;
  std::optional<double> low_threshold;
  bool threshold_varies = false;
  /// How many significant digits it needs, to make the same calls.
  int threshold_digits = 0;
  /// The counts of calls are of rows, while the rates give each subject equal weight.
  bool weighted = false;
  /// The model was fitted to some or all of these rows, so no interval or test holds, and none is given.
  bool on_training_rows = false;
  std::vector<Estimate> figures;
  Accuracy accuracy;
  /// The sensitivity or specificity that the threshold was set to give, and the same for a lower one.
  std::optional<Goal> aim;
  std::optional<Goal> low_aim;
  std::vector<Zone> zones;
  /// If the model gives risks, and a prevalence is known.
  std::optional<RiskCheck> risks;
  std::vector<Goal> minimums;
  std::optional<Rival> rival;
  Breakdown breakdown;
  std::vector<SiteEffect> site_effects;
  std::vector<std::string> notes;
};

/// A frozen model and threshold on new subjects. Nothing is refitted.
Evaluation evaluate(const Model& model, const Sample& sample, const EvaluateOptions& options,
                    const Execution& execution);

/// The same score and thresholds, with risks that fit these subjects. `source` is recorded.
Model recalibrate(Model model, const Sample& sample, const Population& population, bool changes_slope,
                  const std::string& source, const Execution& execution);

}  // namespace rocsmith
