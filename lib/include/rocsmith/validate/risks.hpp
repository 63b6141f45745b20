#pragma once

#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/validate/breakdown.hpp"

// Whether a model's risks are right, whether acting on them does good, and what two thresholds tell.
namespace rocsmith {

struct Calibration {
  /// A risk beside the share of such subjects who are cases.
  struct Point {
    double risk;
    Estimate observed;
  };
  enum class Verdict { usable, too_low, too_high, too_extreme, too_modest, unsure, not_checked };

  /// From a fit with the log odds as an offset: 0 is right, and above it the risks are too low.
  Estimate intercept;
  /// Of the outcome on the log odds: 1 is right, and below it the risks are too extreme.
  Estimate slope;
  Estimate observed_over_expected;
  Estimate brier;
  /// Smooth, and in groups of equal size.
  std::vector<Point> curve;
  std::vector<Point> groups;
  Verdict verdict = Verdict::not_checked;
};

/// Of treating those whose risk is at least the threshold. Treating nobody has a net benefit of 0.
struct NetBenefit {
  double threshold;
  Estimate model = {};
  Estimate treat_all = {};
  /// Needless procedures for each 100 patients that are saved against treating all, at no cost in missed
  /// cases.
  Estimate avoided = {};
  std::optional<Estimate> against = {};
};

struct RiskCheck {
  Population population;
  Calibration calibration = {};
  /// At every 0.01.
  std::vector<NetBenefit> net_benefit = {};

  /// Leaves only the estimates, each with this reason.
  void withhold_inference(const std::string& reason);
};

/// `variance_factor` allows for refitting.
RiskCheck check_risks(const Sample& sample, const Vector& log_odds, const Population& population,
                      double level, double variance_factor, const Execution& execution);
std::vector<NetBenefit> decision_curve(const Sample& sample, const Vector& risks,
                                       const Population& population, double level,
                                       double variance_factor = 1);

/// The intercept and the slope of a logistic regression of the outcome on `values`, in that population.
/// Without `fits_slope`, the slope is 1. Empty if there is no maximum.
std::optional<std::array<double, 2>> calibration_line(const Sample& sample, const Vector& values,
                                                      const Population& population, bool fits_slope,
                                                      const Execution& execution);

/// The cases' share of the rows' weight.
double share_of_cases(const Sample& sample);

/// The subjects on one side of two thresholds, or between them.
struct Zone {
  /// Of the population, or without one of the rows.
  Estimate share;
  Estimate of_cases;
  Estimate of_controls;
  Estimate likelihood_ratio;
  /// The chance of disease; but in the low zone, of health. It needs a population.
  std::optional<Estimate> predictive_value;

  void for_each_estimate(const std::function<void(Estimate&)>& change) {
    for (Estimate* figure : {&share, &of_cases, &of_controls, &likelihood_ratio}) change(*figure);
    if (predictive_value) change(*predictive_value);
  }
};

/// Low, intermediate and high. `results` must have calls at both thresholds.
std::vector<Zone> zones_of(const Sample& sample, const TestResults& results,
                           const std::optional<Population>& population, double level);

}  // namespace rocsmith
