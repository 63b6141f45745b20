#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/model/model.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// What `fit`, `compare` and `screen` have in common.
struct MethodOptions {
  TargetOptions target;
  SearchOptions search;
  /// "none", "log" or "auto".
  std::optional<std::string> transform;
  /// Fill a missing value with the training median. Otherwise the sample must have none.
  bool impute_median = false;
  std::uint64_t seed = default_seed;

  /// Point these at larger tables to use objectives or optimizers of your own.
  const std::vector<ObjectiveEntry>* objectives = &built_in_objectives();
  const std::vector<OptimizerEntry>* optimizers = &built_in_optimizers();
};

/// One method with every default filled in: all that is needed to turn training rows into a model.
struct Recipe {
  /// As the user wrote it: OBJECTIVE[:OPTIMIZER].
  std::string name;
  Target target;
  PreprocessOptions preprocess;
  CutoffRule cutoff;
  SearchOptions search;
  std::uint64_t seed = default_seed;

  const ObjectiveEntry* entry = nullptr;
  std::shared_ptr<const Objective> objective;
  const OptimizerEntry* optimizer = nullptr;

  /// On a design that is already preprocessed.
  [[nodiscard]] Solution solve(const Design& design, const Execution& execution) const;
  /// The options as a model file records them.
  [[nodiscard]] std::map<std::string, OptionValue> record() const;
};

/// The target that the options and the named methods imply.
Target target_for(const std::vector<std::string>& methods, const MethodOptions& options);

/// Checks the methods against the options and the number of markers. An option that none of them would read
/// is an error.
std::vector<Recipe> make_recipes(const std::vector<std::string>& methods, const Target& target,
                                 const MethodOptions& options, Index markers);

/// The name of the target's smooth objective, or its empirical one if it has none.
std::string smooth_objective_for(Measure measure, const MethodOptions& options);

}  // namespace rocsmith
