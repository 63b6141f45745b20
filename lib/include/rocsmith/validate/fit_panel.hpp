#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

struct FitOptions : MethodOptions {
  /// An objective, or a method such as "lasso". Default: "auto", or with an optimizer the target's own
  /// objective.
  std::optional<std::string> objective;
  std::optional<std::string> optimizer;
  /// Refits on this many resamples, for intervals around the coefficients.
  std::optional<int> bootstrap;
  std::optional<double> level;
  bool cross_validate = false;
  bool points = false;
};

struct CoefficientSpread {
  std::string marker;
  /// Standardised, with percentile limits.
  Estimate coefficient;
  /// The share of the resamples whose panel uses the marker.
  double chosen = 0;
};

struct CoefficientTable {
  enum class Intervals { none, wald, sandwich, bootstrap };

  Intervals intervals = Intervals::none;
  /// For the sandwich, those of Student's t.
  std::optional<double> degrees_of_freedom;
  /// Why there are none.
  std::string reason;
  /// The coefficients are then log odds ratios, and there is an intercept.
  bool gives_log_odds = false;
  Estimate intercept;
  /// For each of the model's terms.
  std::vector<Estimate> terms;
  /// Of the intercept and then the terms. Empty without intervals, or with very many terms.
  Matrix covariance;
};

/// If the term is the log of something, how much it rises when that doubles.
std::optional<double> step_of_doubling(const Term& term);
/// The odds ratio for a rise of `step` in the term.
Estimate ratio_for(const Estimate& coefficient, double step = 1);

/// What to expect of a fit on new subjects.
struct FitValidation {
  /// Of the fit's own method alone. Empty if there are too few subjects, and `reason` then says so.
  std::optional<Comparison> comparison;
  std::string reason;
};

/// A formula rounded to whole points, for use without a calculator.
struct PointsChart {
  /// The values from `from` up to, but not including, the next band's. The first has no lower end.
  struct Band {
    double from;
    int points;
  };
  struct Marker {
    std::string name;
    std::vector<Band> bands;
    std::optional<int> if_missing = {};
  };
  /// Without those that would give everyone the same points.
  std::vector<Marker> markers;
  /// A total of this or more is called a case.
  int cutoff = 0;
  /// Of the rows that it was made from, how many get another call than the formula's.
  std::size_t calls_changed = 0;
  std::size_t rows = 0;
};

PointsChart points_chart(const Model& model, const Sample& sample);

struct PanelFit : Fit {
  std::vector<std::string> markers;
  /// Each of `model.target.shown`, and the threshold's accuracy, on the training rows, where they are
  /// optimistic.
  std::vector<double> training;
  double training_sensitivity = 0;
  double training_specificity = 0;
  /// With two thresholds.
  std::vector<Zone> training_zones;
  std::optional<Population> population;
  /// How many significant digits the threshold needs, to make the same calls.
  int threshold_digits = 0;
  double level = 0;
  RowLimits row_limits;
  CoefficientTable coefficients;
  /// For every marker of the sample, if a bootstrap was asked for.
  std::vector<CoefficientSpread> spreads;
  std::optional<FitValidation> validation;
  std::optional<PointsChart> points;
  std::vector<std::string> notes;
};

/// Fits one panel, and records how. With a prevalence, the model also gives a risk, calibrated on held-out
/// scores.
PanelFit fit_panel(const Sample& sample, const FitOptions& options, const Execution& execution);

/// As `options.cross_validate` does, for a fit that is already made.
FitValidation validate_fit(const Model& model, const Sample& sample, const FitOptions& options,
                           const Execution& execution);

}  // namespace rocsmith
