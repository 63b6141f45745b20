#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

// Resampling the held-out scores treats each fold's fit as fixed, which it is not: every subject is scored by
// one fit and shapes all the others. The missing variance is nil for a fit that hardly depends on its
// training rows, and at least as large again as the resampled variance for one that follows noise. How much
// the folds' fits disagree says where between those a method lies.

/// For each fit, a column with some rows' centred placements in the other class.
Matrix refit_placements(const Sample& sample, const std::vector<Trained>& fits);

/// What the resampled variance is multiplied by. For a difference of two methods, pass the difference of
/// their placements.
double refitting_factor(const Matrix& placements);

/// Intervals and tests for cross-validations that share their folds. Subjects are resampled with their
/// held-out scores of every repeat, and the variance is then widened for refitting.
class Uncertainty {
 public:
  /// The cross-validations must have kept their refits, and must outlive this.
  Uncertainty(const Sample& sample, std::vector<const CrossValidation*> validations, const Target& target,
              double level, std::uint64_t seed, const Execution& execution);

  [[nodiscard]] std::vector<Estimate> pooled(std::size_t method) const;
  [[nodiscard]] std::vector<Estimate> difference(std::size_t method, std::size_t reference) const;
  /// Held-out sensitivity, or specificity.
  [[nodiscard]] Estimate call_accuracy(std::size_t method, bool of_cases) const;
  /// The target's expected value for whichever of the first `methods` looks best.
  [[nodiscard]] Estimate corrected_winner(std::size_t methods, std::size_t winner) const;

 private:
  [[nodiscard]] Estimate figure(std::size_t m, double estimate, double se, double factor) const;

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
