#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/methods/registry.hpp"
#include "rocsmith/model/model.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {

/// Limits on which markers a panel may use, and how.
struct PanelOptions {
  std::optional<int> max_markers;

  /// Always chosen, and spared by the lasso. They count towards `max_markers`.
  std::vector<std::string> keep;
  /// Markers whose coefficients may not be negative, and may not be positive.
  std::vector<std::string> positive;
  std::vector<std::string> negative;
  /// In place of `max_markers`: the smallest size that does not do detectably worse than all the markers.
  bool chooses_size = false;
};

/// What `fit`, `compare` and `screen` have in common.
struct MethodOptions : Registry {
  TargetOptions target;
  SearchOptions search;
  PanelOptions panel;
  CutoffOptions cutoff;
  /// "none", "log", "auto" or "curve". Default: the method's own, which for most is "none".
  std::optional<std::string> transform;
  /// Fill a missing value with the training median. Otherwise the sample must have none.
  bool impute_median = false;
  std::uint64_t seed = default_seed;
  RowLimits row_limits;
};

/// One method with every default filled in: all that is needed to turn training rows into a score.
struct Recipe {
  /// As the user wrote it: a method's name, or OBJECTIVE[:OPTIMIZER], perhaps with options of its own,
  /// as in smooth-auc(bandwidth=0.1).
  std::string name;
  Target target;
  PreprocessOptions preprocess;
  CutoffPlan cutoff;
  SearchOptions search;
  PanelOptions panel;
  std::uint64_t seed = default_seed;
  RowLimits row_limits;
  /// In a cross-validation, the only markers of the sample that it may use, in order. Empty for all.
  std::vector<Index> only = {};

  /// Either this, or the three after it.
  const MethodEntry* method = nullptr;
  const ObjectiveEntry* entry = nullptr;
  std::shared_ptr<const Objective> objective;
  const OptimizerEntry* optimizer = nullptr;

  [[nodiscard]] bool is_linear() const { return method == nullptr || method->run; }
  [[nodiscard]] bool picks_one_marker() const { return method != nullptr && method->picks_one_marker; }
  [[nodiscard]] bool gives_log_odds() const {
    return method != nullptr ? method->gives_log_odds : !entry->scale_free;
  }
  /// Whether it holds extreme values at limits.
  [[nodiscard]] bool has_limits() const;
  /// What it does to the markers, in a word or two.
  [[nodiscard]] std::string describe_transform() const;
  /// For each of these markers, whether it is kept, and the sign of its coefficient.
  [[nodiscard]] std::vector<Design::Scaling> constraints(const std::vector<std::string>& names) const;
  /// The design of a preprocessed sample, with the panel's constraints.
  [[nodiscard]] Design design_of(const Sample& preprocessed) const;
  /// Chooses the markers, and then their weights. Without a formula, each chosen marker's weight is 1.
  [[nodiscard]] Solution solve(const Design& design, const Execution& execution) const;
  /// Whether a search option, such as "--ridge", has any effect on it with this many markers.
  [[nodiscard]] bool reads(const std::string& flag, Index markers) const;
  /// The options as a model file records them.
  [[nodiscard]] std::map<std::string, OptionValue> record() const;
};

/// Mends a list of methods that was split at every comma, also within a method's own options.
std::vector<std::string> join_bracketed(const std::vector<std::string>& pieces);

/// The target that the options and the named methods imply. A comparison is judged on the user's target
/// whatever its methods optimise; otherwise, with `first_leads`, the first method's measure is the default.
Target target_for(const std::vector<std::string>& methods, const MethodOptions& options, bool first_leads);

/// For a sample with this many markers. A pairing that cannot work is refused.
Recipe make_recipe(const std::string& method, const Target& target, const MethodOptions& options,
                   Index markers);

/// The same for several, after which an option that none of them would read is refused too.
std::vector<Recipe> make_recipes(const std::vector<std::string>& methods, const Target& target,
                                 const MethodOptions& options, Index markers);

/// For each option that reaches only some of the recipes, a sentence that says which.
std::vector<std::string> notes_on_reach(std::span<const Recipe> recipes, const SearchOptions& shared,
                                        Index markers);

struct Fit {
  Model model;
  /// The search's own account. Its weights and marker numbers refer to the sample's markers.
  Solution search;
  /// The model's scores for the training rows.
  Vector scores;
  /// The objective without any penalty, or a method's target, recomputed from those scores.
  double value = 0;
  std::optional<double> bandwidth;
  /// How many thresholds met the rule equally well.
  std::size_t equally_good = 1;
  /// How many subjects were kept out of the fit to assure the threshold and any lower one, and how many rows
  /// of the other class went with the former.
  std::size_t kept_out = 0;
  std::size_t kept_out_for_low = 0;
  std::size_t partners_kept_out = 0;
};

/// Everything that is learned from training rows, and so the step that cross-validation repeats. If no marker
/// varies, the model has no terms.
Fit fit(const Sample& sample, const Recipe& recipe, const Execution& execution);

/// Sets those of the model's thresholds that the plan does not assure, from these scores. Returns how many
/// would do as well as the upper one.
std::size_t choose_thresholds(Model& model, const CutoffPlan& plan, const Scores& scores);

/// One for each of the sample's markers, with zero for those not used.
Vector standardised_coefficients(const Fit& fit);

/// Says in which of the model's logged markers the sample has zeros, and what they were taken as. Empty if
/// none.
std::string note_on_floors(const Model& model, const Sample& sample);

/// Refuses a sample in which no marker varies.
void require_variation(const Sample& sample);

inline Scores by_class(const Sample& sample, const Vector& scores) {
  return Scores::split(view(scores), sample.cases(), sample.weights());
}

}  // namespace rocsmith
