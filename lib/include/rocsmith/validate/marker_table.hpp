#pragma once

#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/validate/breakdown.hpp"
#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith {

/// Past this many markers, all pairs are too many to show or to test together.
inline constexpr std::size_t most_markers_for_all_pairs = 30;

struct MarkerTableOptions {
  TargetOptions target;
  CutoffOptions cutoff;
  InferenceOptions inference;
  /// In place of a rule: each marker's own cut-off, such as a clinical one. A lone marker's needs no name.
  std::vector<std::pair<std::string, double>> given_cutoffs;
  StudyColumns columns;
  /// Markers in which a lower value means case.
  std::vector<std::string> lower;
  /// Choose each marker's direction by its AUC on these rows.
  bool learn_direction = false;
  /// Test each marker against this one, in place of all pairs.
  std::optional<std::string> reference;
  std::uint64_t seed = default_seed;
};

struct MarkerRow {
  std::string name;
  /// The rows that have a value of it.
  std::size_t cases = 0;
  std::size_t controls = 0;
  /// Too few in a class for DeLong's interval and test.
  bool has_few_subjects = false;
  bool lower_means_case = false;
  /// Its AUC is detectably below one half, allowing for the number of markers.
  bool seems_reversed = false;
  double case_median = 0;
  double control_median = 0;
  /// The log odds ratio per unit in a logistic regression on this marker alone, with Wald's test.
  Estimate logistic;
  /// One for each of `target.shown`.
  std::vector<Estimate> figures;
  /// Mann and Whitney's test of the AUC. DeLong's p-value is too small in its far tail, where an adjustment
  /// for many markers looks. So the larger of the two is the one adjusted.
  std::optional<double> p_rank;
  std::vector<std::optional<double>> p_holm;
  std::vector<std::optional<double>> p_benjamini_hochberg;
  /// The TPF read off the straight line between two points, as pROC gives it. No threshold need attain it.
  double interpolated_tpf = 0;
  double achieved_fpf = 0;
  /// In the marker's own units: a case is above it, or below it if `lower_means_case`.
  double threshold = 0;
  /// How many significant digits it needs, to make the same calls.
  int threshold_digits = 0;
  std::size_t equally_good = 1;
  Accuracy accuracy;
  Breakdown breakdown;
};

struct MarkerTable {
  Target target;
  CutoffPlan cutoff;
  /// The cut-offs were given, and not chosen by that plan.
  bool cutoffs_given = false;
  double level = 0;
  /// The counts of calls are of rows, while the rates give each subject equal weight.
  bool weighted = false;
  bool direction_learned = false;
  std::optional<double> prevalence;
  std::vector<MarkerRow> markers;
  std::vector<PairedTest> pairs;
  /// For each of `pairs`, the p-value of the difference in the target, adjusted for their number.
  std::vector<std::optional<double>> pairs_p_holm;
  std::optional<JointTest> joint;
  std::vector<std::string> notes;
};

/// Those markers on the rows that have all of them, with any values beyond a limit filled in. Empty if that
/// leaves no case or no control.
std::optional<Sample> measured_part(const Sample& sample, std::span<const Index> markers);

/// Each marker alone, on the rows that have it; and tests between markers, on the rows that they share.
MarkerTable marker_table(const Sample& sample, const MarkerTableOptions& options, const Execution& execution);

}  // namespace rocsmith
