#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/validate/risks.hpp"

namespace rocsmith {

struct FoldOptions {
  std::optional<int> folds;
  /// Default: for a comparison, until the seed hardly matters; otherwise 1.
  std::optional<int> repeats;
  /// "controls" (the default) or "raw".
  std::optional<std::string> pooling;
};

/// How the folds' scores are put on one scale: by each fold's training controls, or only by giving the
/// standardised coefficients length 1.
enum class Pooling { controls, raw };

struct FoldPlan {
  int count = 0;
  /// For each repeat, each row's fold.
  std::vector<std::vector<int>> repeats;
  /// Splits into two folds. How far the two halves' fits disagree shows how much a method follows noise.
  std::vector<std::vector<int>> halves;
  Pooling pooling = Pooling::controls;
};

/// The sample's own folds if it has that role; otherwise stratified, with clusters whole. Refuses folds that
/// cannot work.
FoldPlan plan_folds(const Sample& sample, const FoldOptions& options, std::uint64_t seed);

/// Deals one more repeat.
void add_repeat(FoldPlan& plan, const Clusters& clusters, std::uint64_t seed);

/// A method fitted to some rows, and applied to all.
struct Trained {
  /// Empty for a forest.
  std::optional<Fit> fit;
  /// For every row of the whole sample. A forest's are out-of-bag for its training rows.
  Vector scores;
  double threshold = 0;
  /// The sample's markers that it uses.
  std::vector<Index> markers;
  std::optional<double> low_threshold = {};
};

/// Trains on the rows outside `fold`; with empty `folds`, on all.
Trained train(const Sample& sample, const std::vector<int>& folds, int fold, const Recipe& recipe,
              const Execution& execution);

Trained applied_to(const Sample& sample, Fit fit);

/// What one pass over the folds says about each row, from the fit that did not see it.
struct HeldOut {
  /// On a scale common to the folds.
  Vector pooled;
  /// As that fit gave it.
  Vector scores;
  /// 1 or 0, at that fit's threshold.
  Vector calls;
  /// The same at its Youden threshold. Empty unless that index is one of the measures.
  Vector youden_calls;

  /// For each of `target.shown`: how far ties at the threshold may lower it on new subjects. It is 0 for an
  /// area.
  std::vector<double> steps = {};
  /// How much the folds' fits differ in their sensitivity, and in their specificity, on the same rows. The
  /// fit to all rows is one more like them.
  std::array<double, 2> threshold_variances = {};
  /// The same at the lower threshold, if there is one.
  Vector low_calls = {};
  std::array<double, 2> low_threshold_variances = {};

  /// Youden's index would be optimistic at a threshold chosen among these scores, so it is taken from the
  /// calls.
  [[nodiscard]] double value(Measure measure, const OperatingRange& range, const Sample& sample) const;
};

HeldOut hold_out(const Sample& sample, const std::vector<int>& folds, const std::vector<Trained>& fits,
                 const Target& target, Pooling pooling);

/// A method's fits to the plan's halves. How far they disagree sets the allowance for refitting.
struct HalfFits {
  /// For each half of each halving, a column with some rows' centred placements in the other class.
  Matrix placements;
  /// The share of the markers used by either half of a halving that only one of them uses.
  double turnover = 0;

  /// For the difference of two methods.
  HalfFits operator-(const HalfFits& other) const {
    return {placements - other.placements, std::max(turnover, other.turnover)};
  }
};

struct CrossValidation {
  std::vector<HeldOut> repeats;
  /// For each of `target.shown`: measured in each fold, then averaged.
  std::vector<Estimate> averaged;
  /// For each marker, how many of the fits use it.
  Vector chosen;
  int fits = 0;
  int separated = 0;
  int unconverged = 0;
  /// Empty without intervals.
  HalfFits halves;

  /// For each of `target.shown`: pooled within each repeat, then averaged.
  [[nodiscard]] std::vector<double> pooled(const Target& target, const Sample& sample) const;
};

/// The pooled scores and the calls, with the allowance for refitting.
TestResults results_of(const CrossValidation& validation);

/// Goes on from `so_far`, through the rest of the plan's repeats. `on_fit` is called after each fit, from any
/// thread.
CrossValidation cross_validate(const Sample& sample, const Recipe& recipe, const FoldPlan& plan,
                               const Execution& execution, CrossValidation so_far = {},
                               const std::function<void()>& on_fit = {});

/// What one run over some of the permutations leaves: enough to merge with the others.
struct PermutationState {
  /// Of the data and the options.
  std::string fingerprint;
  int shard = 1;
  int shards = 1;
  /// How many did as well as the true outcomes: for each method, and then for the best of them.
  std::vector<std::uint64_t> as_good;
};

struct MarkerSet {
  std::string name;
  std::vector<std::string> markers;
};

struct CompareOptions : MethodOptions {
  /// Default: best-marker, logistic, the target's empirical and smooth objectives, auto and curves.
  std::vector<std::string> method_names;
  /// Default: logistic if it is among the methods, else the first.
  std::optional<std::string> reference;
  /// Markers that are known already. Each method is also run on them alone, to see what the others add.
  std::vector<std::string> base;
  /// Each method is run on each of these, with any base.
  std::vector<MarkerSet> sets;
  /// With a site, the sample's folds should be the sites.
  StudyColumns columns;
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

/// Whether some markers add to others, in nested logistic regressions on all the rows.
struct NestedTest {
  std::optional<double> chi_squared = {};
  std::size_t degrees_of_freedom = 0;
  std::optional<double> p = {};
  /// What was done to the markers first, as --transform has it.
  std::string transform;
  /// Why there is none, or how it differs from the likelihood-ratio test.
  std::string reason = {};
};

/// Each list of figures has one for each of `target.shown`.
struct MethodResult {
  /// With any set's name.
  std::string name;
  /// As --methods has it.
  std::string method;
  std::string set;
  bool picks_one_marker = false;
  /// What it does to the markers, in a word or two.
  std::string transform;
  bool has_curves = false;
  /// From the fit to all rows. A forest's figures are out-of-bag, and it has no model.
  std::vector<double> training;
  std::optional<Fit> fit;

  CrossValidation validation;
  std::vector<Estimate> pooled;
  /// The SD by which another seed would move the target's estimate. Empty with one repeat.
  std::optional<double> seed_sd;
  /// Less the reference's, on the same folds. Empty for the reference itself.
  std::vector<Estimate> difference;
  /// For the difference in the target, adjusted for the other methods of its kind: single markers,
  /// straight panels or curves.
  std::optional<double> p_holm;
  /// Of the held-out rows, at the thresholds set in training.
  Estimate sensitivity;
  Estimate specificity;
  std::optional<double> permutation_p;
  std::vector<SizeResult> by_size;
  /// With a base: the same method's figures on that alone, and what the other markers add to them.
  std::vector<Estimate> on_base;
  std::vector<Estimate> added;
  Breakdown breakdown;
  /// With two thresholds.
  std::vector<Zone> zones;
  /// With a prevalence: of the risks that `fit` would give, in the first repeat's folds.
  std::optional<RiskCheck> risks;
  Vector log_odds;
};

struct Comparison {
  Target target;
  FoldPlan plan;
  CutoffPlan cutoff;
  std::optional<Population> population;
  std::vector<std::string> markers;
  std::uint64_t seed = 0;
  /// Empty without intervals.
  std::optional<double> level;
  std::vector<MethodResult> methods;
  std::size_t reference = 0;

  /// The method with the best pooled target.
  std::size_t winner = 0;
  /// One method against another on the target: a test of its own.
  struct Contrast {
    std::size_t method;
    std::size_t against;
    Estimate gain;

    [[nodiscard]] bool is_earned() const { return gain.lower > 0; }
  };
  /// A panel named beforehand (auto, or else the reference, or the first) against the best single marker.
  std::optional<Contrast> combining;
  /// The top formula with curves against the top straight one.
  std::optional<Contrast> bending;
  std::vector<std::string> base;
  std::vector<MarkerSet> sets;
  /// With a base: for all the other markers, and then for each set.
  std::vector<NestedTest> nested_tests;
  std::vector<SiteEffect> site_effects;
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

  /// The top method of those that have a formula; but a straight one, unless curves do detectably better. Or
  /// null.
  [[nodiscard]] const MethodResult* best_formula() const;
  /// That one, or else the winner.
  [[nodiscard]] const MethodResult& headline() const {
    return best_formula() != nullptr ? *best_formula() : methods[winner];
  }
};

Comparison compare(const Sample& sample, const CompareOptions& options, const Execution& execution);

}  // namespace rocsmith
