#pragma once

#include "rocsmith/model/recipe.hpp"

namespace rocsmith {

struct FitOptions : MethodOptions {
  std::optional<std::string> objective;
  std::optional<std::string> optimizer;
};

struct Fit {
  Model model;
  /// The search's own account. Its weights and marker numbers refer to `markers`.
  Solution search;
  std::vector<std::string> markers;
  /// The model's scores for the training rows.
  Vector scores;
  /// The objective, recomputed from those scores.
  double value = 0;
  std::optional<double> bandwidth;
  Cutoff cutoff;
  std::vector<std::string> notes;

  /// Each measure of `model.target.shown` on the training rows, where it is optimistic.
  std::vector<double> training;
};

Fit fit(const Sample& sample, const FitOptions& options, const Execution& execution);

/// The step that cross-validation repeats. It leaves `training` empty, and accepts markers that are all
/// constant.
Fit fit(const Sample& sample, const Recipe& recipe, const Execution& execution);

/// The model that a solution stands for, without its threshold.
Model model_from(const Solution& solution, const Design& design, const Sample& preprocessed,
                 const std::vector<MarkerRule>& rules, bool scale_free);

/// Refuses a sample in which no marker varies.
void require_variation(const Sample& sample);

inline Scores by_class(const Sample& sample, const Vector& scores) {
  return Scores::split(view(scores), sample.cases(), sample.weights());
}

}  // namespace rocsmith
