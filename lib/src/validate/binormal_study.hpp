#pragma once

#include "rocsmith/validate/sample_size.hpp"

namespace rocsmith {

double normal_quantile(double share);
double normal_below(double z);

/// A planned study of one test or of two, whose scores are normal in each class on some scale.
class BinormalStudy {
 public:
  /// Its options have their defaults.
  explicit BinormalStudy(const StudySize& plan);

  /// Of the estimate, times the number of cases, in a large study.
  [[nodiscard]] double variance_per_case(const Execution& execution) const;

  struct Outcome {
    double power = 0;
    double width = 0;
  };
  /// Draws studies, and analyses each as `roc` and `evaluate` would.
  [[nodiscard]] Outcome simulate(Index cases, Index controls, int studies, const Execution& execution) const;

 private:
  /// Standard normal, with a column for each test.
  [[nodiscard]] Matrix noise(Index rows, RandomStream random) const;
  [[nodiscard]] Estimate analyse(Matrix scores, Index cases, const Execution& execution) const;

  const SizeOptions& options_;
  Target target_;
  /// The cases' mean under each test.
  std::vector<double> shifts_;
};

}  // namespace rocsmith
