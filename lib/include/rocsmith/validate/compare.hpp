#pragma once

#include "rocsmith/validate/cross_validation.hpp"

namespace rocsmith {

struct CompareOptions : MethodOptions {
  /// Default: best-marker, logistic, the target's empirical and smooth objectives, and auto.
  std::vector<std::string> method_names;
  /// Default: logistic if it is among the methods, else the first.
  std::optional<std::string> reference;
  FoldOptions folds;
  bool intervals = true;
  std::optional<double> level;
  /// How often to repeat the whole comparison with the outcomes shuffled.
  std::optional<int> permutations;
};

/// A method's cross-validated figures with at most this many markers.
struct SizeResult {
  int markers;
  std::vector<Figure> pooled;
};

/// Each list of figures has one for each of `target.shown`.
struct MethodResult {
  std::string name;
  /// From the fit to all rows. A forest's figures are out-of-bag, and it has no model.
  std::vector<double> training;
  std::optional<Fit> fit;

  CrossValidation validation;
  std::vector<Figure> pooled;
  /// Less the reference's, on the same folds. Empty for the reference itself.
  std::vector<Figure> difference;
  /// For the difference in the target, adjusted for the number of methods.
  std::optional<double> p_holm;
  /// Of the held-out rows, at the thresholds set in training.
  Figure sensitivity;
  Figure specificity;
  std::optional<double> permutation_p;
  std::vector<SizeResult> by_size;
};

struct Comparison {
  Target target;
  FoldPlan plan;
  CutoffPlan cutoff;
  std::vector<std::string> markers;
  std::uint64_t seed = 0;
  /// Empty without intervals.
  std::optional<double> level;
  std::vector<MethodResult> methods;
  std::size_t reference = 0;

  /// The method with the best pooled target.
  std::size_t winner = 0;
  /// What to expect of "take the winner", having allowed for the choice.
  Figure winner_corrected;
  int permutations = 0;
  /// For the winner's figure, against the best of all the methods in each permutation.
  std::optional<double> permutation_p;
  std::string verdict;
  std::vector<std::string> notes;
};

Comparison compare(const Sample& sample, const CompareOptions& options, const Execution& execution);

}  // namespace rocsmith
