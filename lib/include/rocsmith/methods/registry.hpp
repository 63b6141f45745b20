#pragma once

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// The design has at least one marker, and none is constant or repeated.
struct MethodProblem {
  const Design& design;
  const Target& target;
  RandomStream random;
  const Execution& execution;
};

/// From a method that has no formula.
struct BlackBoxScores {
  /// For the training rows, each from a part of the method that did not see the row's subject.
  Vector out_of_bag;
  Vector others;
};

/// A way to make a score that is not one objective under one optimizer.
struct MethodEntry {
  std::string name;
  std::string summary;
  /// Finds a formula's weights. Give either this or `score`.
  std::function<Solution(const MethodProblem&)> run = {};
  /// Learns from `training`, and scores its rows and those of `others`. Only `compare` takes such a method.
  std::function<BlackBoxScores(const Sample& training, const Matrix& others, RandomStream, const Execution&)>
      score = {};
  bool gives_log_odds = false;
  /// Its transform unless told otherwise. With "auto" or "curve" it also holds extreme values at limits.
  std::string transform = "none";
  /// It can give a marker no weight, so --keep has an effect.
  bool may_drop_markers = false;
  /// It uses one marker, whatever --max-markers allows.
  bool picks_one_marker = false;
  /// The search option, such as "--ridge", whose value it finds for itself.
  std::string tunes = {};
  /// For a paper's methods, in words that follow its name. Default: "was", and the summary.
  std::string account = {};
};

/// Copy it and add a row to register a method of your own.
const std::vector<MethodEntry>& built_in_methods();

/// The tables in which names are looked up. Point these at larger ones to use entries of your own.
struct Registry {
  const std::vector<ObjectiveEntry>* objectives = &built_in_objectives();
  const std::vector<OptimizerEntry>* optimizers = &built_in_optimizers();
  const std::vector<MethodEntry>* methods = &built_in_methods();
};

Solution fit_auto(const MethodProblem& problem);
Solution fit_discriminant(const MethodProblem& problem);

/// A random forest's share of cases. As ranger's probability forest: 500 trees, the square root of the
/// markers tried at each split, and no node of 10 or fewer is split. Whole subjects are resampled.
BlackBoxScores forest_scores(const Sample& training, const Matrix& others, RandomStream random,
                             const Execution& execution);

}  // namespace rocsmith
