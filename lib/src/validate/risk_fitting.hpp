#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

/// A logistic fit of the outcome on held-out scores, moved to the stated prevalence. Each fold's scores and
/// the final model's are compared on the scale of their own training rows.
RiskCalibration calibrate(const Sample& sample, Recipe recipe, const Vector& final_scores, double prevalence,
                          const Execution& execution);

/// Each row's log odds, from a fit and a calibration that both left out its fold.
Vector held_out_log_odds(const Sample& sample, const Recipe& recipe, const FoldPlan& plan,
                         const Population& population, const Execution& execution);

}  // namespace rocsmith
