#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

struct ScreenOptions : MethodOptions {
  /// Methods as in `compare`. The first ranks the panels. Default: the target's empirical objective.
  std::vector<std::string> method_names;
  int size = 2;
  int top = 20;
  /// Cross-validate every panel, and rank by that.
  bool cross_validate = false;
  /// Repeat the screen within each fold, to learn what "screen, then take the best" is worth.
  bool check_selection = true;
  FoldOptions folds;
  /// Do only part `shard` of `shards`, counted from 1.
  int shard = 1;
  int shards = 1;
};

struct RankedPanel {
  double value;
  std::vector<Index> markers;
  /// The ranking method's, if it is at hand. A shard's file does not keep it.
  std::shared_ptr<const Fit> fit = {};
};

/// In how many panels one method's value is above, equal to and below another's.
using Tally = std::array<std::uint64_t, 3>;

/// What one run over some of the panels leaves: small, and enough to merge with the others.
struct ScreenState {
  /// Of the data and the options.
  std::string fingerprint;
  std::vector<int> shards_done;
  int shards = 1;
  std::uint64_t panels = 0;
  std::vector<RankedPanel> top;
  /// The best panel on the training rows of each fold of each repeat; a list of one, or none.
  std::vector<std::vector<RankedPanel>> fold_best;
  /// For each pair of methods, training then pooled, and each measure.
  std::vector<Tally> tallies;
  /// The pairs of ranking values that occur under the first two methods, in steps of the target's range.
  std::set<std::array<int, 2>> paired_values;

  static constexpr int value_steps = 400;
};

/// Each list has one entry for each of `target.shown`.
struct PanelMethod {
  Fit fit;
  std::vector<double> training;
  /// Empty unless the screen was cross-validated.
  std::vector<double> pooled;
};

struct ScreenedPanel {
  std::vector<std::string> markers;
  /// One for each method.
  std::vector<PanelMethod> methods;
};

struct Contest {
  std::size_t first;
  std::size_t second;
  bool pooled;
  Measure measure;
  Tally tally;
};

struct Screen {
  Target target;
  std::vector<std::string> method_names;
  int size = 0;
  bool cross_validated = false;
  ScreenState state;
  /// Best first.
  std::vector<ScreenedPanel> panels;
  std::vector<Contest> contests;
  /// The cross-validated figures of "screen, then take the best on the training rows". Empty for a part.
  std::vector<Estimate> selection;
  int folds = 0;
  int repeats = 0;
  /// In how many of those folds the best panel is the top one.
  int folds_agreeing = 0;
  std::vector<std::string> notes;

  [[nodiscard]] bool is_whole() const { return std::ssize(state.shards_done) == state.shards; }
};

/// The markers by how far their own AUC is from one half, roughly: a gap counts as 0.
std::vector<Index> strongest_first(const Sample& sample);

/// Fits every subset of `size` markers. Only the top results are held in memory.
Screen screen(const Sample& sample, const ScreenOptions& options, const Execution& execution);

/// The result of one whole run, from the states of all its shards. The sample and options must be theirs.
Screen merge_screens(const Sample& sample, const ScreenOptions& options,
                     const std::vector<ScreenState>& parts, const Execution& execution);

}  // namespace rocsmith
