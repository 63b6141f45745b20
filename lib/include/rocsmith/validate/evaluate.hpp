#pragma once

#include "rocsmith/model/model.hpp"
#include "rocsmith/roc/cutoff.hpp"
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
  /// Default: the model's, if it has one.
  std::optional<double> prevalence;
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

struct Evaluation {
  Target target;
  double level = 0;
  std::optional<double> prevalence;
  double threshold = 0;
  /// How many significant digits it needs, to make the same calls.
  int threshold_digits = 0;
  /// The counts of calls are of rows, while the rates give each subject equal weight.
  bool weighted = false;
  /// The model was fitted to some or all of these rows, so no interval or test holds, and none is given.
  bool on_training_rows = false;
  std::vector<Estimate> figures;
  Accuracy accuracy;
  std::optional<Rival> rival;
  std::vector<std::string> notes;
};

/// A frozen model and threshold on new subjects. Nothing is refitted.
Evaluation evaluate(const Model& model, const Sample& sample, const EvaluateOptions& options,
                    const Execution& execution);

}  // namespace rocsmith
