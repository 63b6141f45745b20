#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

// Resampling the held-out scores treats each fold's fit as fixed, which it is not: every subject is scored by
// one fit and shapes all the others. The missing variance is nil for a fit that hardly depends on its
// training rows, and at least as large again as the resampled variance for one that follows noise. How much
// its fits to two halves of the subjects disagree says where between those a method lies. The folds' own fits
// would not show it, since they share most of their rows, and may all make the same lucky choice.

/// `train_without(halving, fold)` fits the method to the rows outside that fold.
HalfFits fit_halves(const Sample& sample, const FoldPlan& plan, const Execution& execution,
                    const std::function<Trained(std::size_t, int)>& train_without);

/// How far the seed moves a cross-validation's estimate of the target, as an SD, and the estimate's standard
/// error.
struct SeedNoise {
  SeedNoise(const Sample& sample, const CrossValidation& validation, const Target& target);

  double sd = 0;
  double standard_error = 0;
};

/// As opposed to a point on the curve.
inline bool is_area(Measure measure) {
  return measure == Measure::auc || measure == Measure::pauc || measure == Measure::pauc_sensitivity;
}

/// What the resampled variance of a measure is multiplied by.
double refitting_factor(const HalfFits& halves, bool of_area);

/// What the threshold's unsteadiness adds to the variance of the held-out sensitivity, or specificity.
double threshold_variance(const CrossValidation& validation, bool of_cases);

/// Intervals and tests for cross-validations that share their folds. Subjects are resampled with their
/// held-out scores of every repeat, and the variance is then widened for refitting.
class Uncertainty {
 public:
  /// The cross-validations must have their half fits, and must outlive this.
  Uncertainty(const Sample& sample, std::vector<const CrossValidation*> validations, const Target& target,
              double level, std::uint64_t seed, const Execution& execution);

  [[nodiscard]] std::vector<Estimate> pooled(std::size_t method) const;
  [[nodiscard]] std::vector<Estimate> difference(std::size_t method, std::size_t reference) const;
  /// Held-out sensitivity, or specificity.
  [[nodiscard]] Estimate call_accuracy(std::size_t method, bool of_cases) const;
  /// The target's expected value for whichever of the first `methods` looks best.
  [[nodiscard]] Estimate corrected_winner(std::size_t methods, std::size_t winner) const;

 private:
  [[nodiscard]] Estimate figure(std::size_t m, double estimate, double se, double factor,
                                double for_ties) const;
  /// A further standard error, which acts on the lower limit alone.
  [[nodiscard]] double allowance_for_ties(std::size_t method, std::size_t m) const;

  const Sample& sample_;
  std::vector<const CrossValidation*> validations_;
  const Target& target_;
  double level_;
  Clusters clusters_;
  /// Measures down, methods across.
  Matrix estimates_;
  /// For each measure, the centred replicates: one column for each method.
  std::vector<Matrix> deviations_;
};

/// The share of one class called rightly, averaged over repeats, and each row's influence on it.
std::pair<double, Vector> held_out_accuracy(const Sample& sample, const CrossValidation& validation,
                                            bool of_cases);

}  // namespace rocsmith
