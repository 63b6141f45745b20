#pragma once

#include "rocsmith/model/recipe.hpp"

namespace rocsmith {

struct Fit {
  Model model;
  /// The search's own account. Its weights and marker numbers refer to the sample's markers.
  Solution search;
  /// The model's scores for the training rows.
  Vector scores;
  /// The objective without any penalty, or a method's target, recomputed from those scores.
  double value = 0;
  std::optional<double> bandwidth;
  /// How many thresholds met the rule equally well.
  std::size_t equally_good = 1;
  /// How many subjects were kept out of the fit to assure the threshold, and how many rows of the other class
  /// went with them.
  std::size_t kept_out = 0;
  std::size_t partners_kept_out = 0;
};

/// Everything that is learned from training rows, and so the step that cross-validation repeats. If no marker
/// varies, the model has no terms.
Fit fit(const Sample& sample, const Recipe& recipe, const Execution& execution);

/// One for each of the sample's markers, with zero for those not used.
Vector standardised_coefficients(const Fit& fit);

/// Says in which of the model's logged markers the sample has zeros, and what they were taken as. Empty if
/// none.
std::string note_on_floors(const Model& model, const Sample& sample);

/// Refuses a sample in which no marker varies.
void require_variation(const Sample& sample);

inline Scores by_class(const Sample& sample, const Vector& scores) {
  return Scores::split(view(scores), sample.cases(), sample.weights());
}

}  // namespace rocsmith
