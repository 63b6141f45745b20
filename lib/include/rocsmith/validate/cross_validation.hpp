#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/model/fit.hpp"

namespace rocsmith {

struct FoldOptions {
  std::optional<int> folds;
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
  Pooling pooling = Pooling::controls;
};

/// The sample's own folds if it has that role; otherwise stratified, with clusters whole. Refuses folds that
/// cannot work.
FoldPlan plan_folds(const Sample& sample, const FoldOptions& options, std::uint64_t seed);

/// A method fitted to some rows, and applied to all.
struct Trained {
  /// Empty for a forest.
  std::optional<Fit> fit;
  /// For every row of the whole sample. A forest's are out-of-bag for its training rows.
  Vector scores;
  double threshold = 0;
  /// The sample's markers that it uses.
  std::vector<Index> markers;
};

/// Trains on the rows outside `fold`; with empty `folds`, on all.
Trained train(const Sample& sample, const std::vector<int>& folds, int fold, const Recipe& recipe,
              const Execution& execution);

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

  /// Youden's index would be optimistic at a threshold chosen among these scores, so it is taken from the
  /// calls.
  [[nodiscard]] double value(Measure measure, const OperatingRange& range, const Sample& sample) const;
};

HeldOut hold_out(const Sample& sample, const std::vector<int>& folds, const std::vector<Trained>& fits,
                 const Target& target, Pooling pooling);

struct CrossValidation {
  std::vector<HeldOut> repeats;
  /// For each of `target.shown`: measured in each fold, then averaged.
  std::vector<Estimate> averaged;
  /// For each marker, the share of the fits that use it.
  Vector chosen;
  int fits = 0;
  int separated = 0;
  int unconverged = 0;
  /// The first repeat's refits, as validate/refitting.hpp takes them. Empty unless asked for.
  Matrix refits;

  /// For each of `target.shown`: pooled within each repeat, then averaged.
  [[nodiscard]] std::vector<double> pooled(const Target& target, const Sample& sample) const;
};

/// `on_fit` is called after each fit, from any thread.
CrossValidation cross_validate(const Sample& sample, const Recipe& recipe, const FoldPlan& plan,
                               const Execution& execution, bool keep_refits = false,
                               const std::function<void()>& on_fit = {});

}  // namespace rocsmith
