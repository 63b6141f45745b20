#pragma once

#include "rocsmith/validate/cross_validation.hpp"

namespace rocsmith {

/// What one run over some of the permutations leaves: enough to merge with the others.
struct PermutationState {
  /// Of the data and the options.
  std::string fingerprint;
  int shard = 1;
  int shards = 1;
  /// How many did as well as the true outcomes: for each method, and then for the best of them.
  std::vector<std::uint64_t> as_good;
};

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
  /// Do only part `shard` of `shards` of those, counted from 1; there is then no p-value.
  int shard = 1;
  int shards = 1;
  /// Take them from all the shards of a run with the same sample and options.
  std::vector<PermutationState> merge;
};

/// A method's cross-validated figures with at most this many markers.
struct SizeResult {
  int markers;
  std::vector<Estimate> pooled;
};

/// Each list of figures has one for each of `target.shown`.
struct MethodResult {
  std::string name;
  bool picks_one_marker = false;
  /// From the fit to all rows. A forest's figures are out-of-bag, and it has no model.
  std::vector<double> training;
  std::optional<Fit> fit;

  CrossValidation validation;
  std::vector<Estimate> pooled;
  /// Less the reference's, on the same folds. Empty for the reference itself.
  std::vector<Estimate> difference;
  /// For the difference in the target, adjusted for the number of methods.
  std::optional<double> p_holm;
  /// Of the held-out rows, at the thresholds set in training.
  Estimate sensitivity;
  Estimate specificity;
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
  Estimate winner_corrected;
  int permutations = 0;
  /// For the winner's figure, against the best of all the methods in each permutation.
  std::optional<double> permutation_p;
  /// From a shard.
  std::optional<PermutationState> part;
  /// Detectably, by the permutations or else by `winner_corrected`.
  bool beats_chance = false;
  std::string verdict;
  std::vector<std::string> notes;

  /// The top method of those that have a formula, or null.
  [[nodiscard]] const MethodResult* best_formula() const;
};

Comparison compare(const Sample& sample, const CompareOptions& options, const Execution& execution);

}  // namespace rocsmith
