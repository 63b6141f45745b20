#pragma once

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/core/study_columns.hpp"
#include "rocsmith/roc/target.hpp"

// In whom a test works: its results by subgroup and by site, and adjusted for covariates.
namespace rocsmith {

/// What a test says of a sample's rows. A cross-validation has one of each for every repeat.
struct TestResults {
  /// NaN for a row that it did not judge.
  std::vector<Vector> scores;
  /// 1 for a case, or 0.
  std::vector<Vector> calls = {};
  bool held_out = false;
  /// What the variance of an area, and of a point on the curve, is multiplied by to allow for refitting.
  double area_factor = 1;
  double point_factor = 1;
  /// What the threshold's own unsteadiness adds to the variance of the sensitivity, and of the specificity.
  std::array<double, 2> threshold_variances = {};
  /// The same for a lower threshold, if there is one.
  std::vector<Vector> low_calls = {};
  std::array<double, 2> low_threshold_variances = {};
};

/// The AUC, the sensitivity and the specificity, in that order.
template <class Value>
using ForEachMeasure = std::array<Value, 3>;
inline constexpr ForEachMeasure<const char*> level_measures{"auc", "sensitivity", "specificity"};

struct LevelResult {
  std::string level;
  std::size_t cases = 0;
  std::size_t controls = 0;
  /// A level with one class has its AUC against all of the other.
  ForEachMeasure<Estimate> figures = {};
};

struct SubgroupResult {
  std::string column;
  std::vector<LevelResult> levels = {};
  /// That the levels do not differ. The estimate is a chi-squared statistic.
  ForEachMeasure<Estimate> tests = {};
  std::size_t rows_without_level = 0;
};

/// A random-effects summary of the sites.
struct PooledOverSites {
  Estimate mean;
  /// Its limits are a prediction interval, which allows for how little a few sites say of their spread.
  Estimate new_site = {};
  /// The usual one, which takes that spread as known, and covers too seldom.
  Estimate plug_in = {};
  /// The SD between sites, on the logit scale.
  std::optional<double> between_sites = {};
  std::size_t sites = 0;
};

struct SiteResult : SubgroupResult {
  ForEachMeasure<PooledOverSites> pooled = {};
};

/// The covariate-adjusted ROC curve (Janes and Pepe 2009).
struct AdjustedRoc {
  std::vector<std::string> covariates;
  /// Otherwise the score was regressed on them.
  bool is_stratified = false;
  std::size_t cases = 0;
  std::size_t controls = 0;
  /// The AUC, the pAUC and the TPF.
  std::vector<Estimate> figures = {};
  /// The curve, at FPFs from 0 to 1 in equal steps.
  std::vector<double> tpf = {};
};

struct Breakdown {
  std::vector<SubgroupResult> subgroups;
  std::optional<SiteResult> sites;
  std::optional<AdjustedRoc> adjusted;

  [[nodiscard]] bool empty() const { return subgroups.empty() && !sites && !adjusted; }
  /// Calls change(estimate) for each one.
  void for_each_estimate(const std::function<void(Estimate&)>& change);
};

Breakdown break_down(const Sample& sample, const TestResults& results, const StudyColumns& columns,
                     const OperatingRange& range, double level, std::uint64_t seed,
                     const Execution& execution);

/// A marker whose values tell the sites apart among controls.
struct SiteEffect {
  std::string marker;
  /// The site that stands out most, and the AUC of its controls against the others'.
  std::string site;
  double auc;
  /// Of Kruskal and Wallis's test, adjusted for the number of markers.
  double p_holm;
};

/// The clearest first.
std::vector<SiteEffect> site_effects(const Sample& sample, const RowColumn& site, double level);

/// Limits for the TPF at each of some FPFs, one at a time.
struct RocBand {
  std::vector<double> fpf;
  std::vector<double> lower;
  std::vector<double> upper;
};

RocBand roc_band(const Sample& sample, const TestResults& results, double level);

}  // namespace rocsmith
