#pragma once

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"
#include "rocsmith/repeated/study.hpp"
#include "rocsmith/repeated/weights.hpp"
#include "rocsmith/roc/curve.hpp"
#include "rocsmith/roc/target.hpp"

// The area under the ROC curve of a marker measured at each visit until progression. See docs/repeated.md.
namespace rocsmith {

/// How the `optimal` scheme gets its standard errors. The other two always get the exact jackknife.
enum class OptimalJackknife {
  /// Exact while that takes about a second, and grouped beyond.
  automatic,
  /// One refit for each cluster.
  exact,
  /// One refit for each of 200 random groups of clusters.
  grouped,
  /// Estimates only, in all three schemes.
  none
};

OptimalJackknife optimal_jackknife_named(std::string_view name);

struct RepeatedOptions {
  /// The ends of the partial area, as false-positive fractions. The defaults are those of every analysis.
  std::optional<double> fpf = {};
  std::optional<double> fpf_from = {};
  std::optional<double> level = {};
  OptimalJackknife jackknife = OptimalJackknife::automatic;
  std::uint64_t seed = default_seed;
  /// A series is the score of a model that was fitted to these very rows, so no difference can be tested.
  bool fitted_to_these_rows = false;
};

struct AreaEstimate {
  Estimate figure = {};
  /// Of the t distribution behind the interval and the test.
  double df = 0;
  /// For full areas. It takes the weights as fixed, and so is too small for `optimal`.
  std::optional<double> se_influence = {};
};

struct SchemeResult {
  /// One for each series and then, if there are two, the first minus the second.
  std::vector<AreaEstimate> full;
  std::vector<AreaEstimate> partial;
  /// The squared standard error of `full.back()`, over that under optimal weights.
  std::optional<double> efficiency_of_optimal;
  /// Diagnostics from the variance that the optimal weights minimise. With few progressors they are far out.
  std::optional<double> se_model;
  std::optional<double> model_efficiency_of_optimal;
  /// By series, then by cluster.
  std::vector<std::vector<double>> weights;
  /// By series: how much of the weight lies on the earlier visits of those who later progress.
  std::vector<double> weight_on_progressors;
};

struct SeriesCounts {
  std::string name;
  std::size_t subjects = 0;
  std::size_t progressors = 0;
  std::size_t subjects_with_free_visits = 0;
  std::size_t free_visits = 0;
};

struct RepeatedAuc {
  RepeatedDesign design = RepeatedDesign::single;
  RocWindow window;
  double level = 0;
  std::size_t clusters = 0;
  std::vector<SeriesCounts> series;
  ByScheme<SchemeResult> schemes;
  VarianceComponents components;
  /// If not, `optimal` holds the `subject` weights.
  bool optimal_found = false;
  /// How many refits lie behind the standard errors of `optimal`: `clusters`, unless they were grouped.
  std::size_t refits = 0;
  /// Optimal minus subject, for each of `full`.
  std::vector<AreaEstimate> drift;
  /// Whether any of those has p < 0.05.
  bool drift_found = false;
  std::vector<std::string> notes;

  /// Clusters with a subject in each of two groups.
  [[nodiscard]] std::size_t pairs() const {
    return design == RepeatedDesign::matched ? series[0].subjects + series[1].subjects - clusters : 0;
  }
};

RepeatedAuc repeated_auc(const RepeatedStudy& study, const RepeatedOptions& options,
                         const Execution& execution);

/// The curve of one series, given its `SchemeResult::weights`.
RocCurve weighted_curve(const MarkerSeries& series, Values weights);

}  // namespace rocsmith
