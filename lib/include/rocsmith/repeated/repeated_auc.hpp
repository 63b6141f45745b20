#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"
#include "rocsmith/repeated/study.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

// How much each subject's progression-free visits weigh, and the variance that follows from it.

enum class WeightScheme { visit, subject, optimal };

inline constexpr std::array weight_schemes{WeightScheme::visit, WeightScheme::subject, WeightScheme::optimal};

std::string_view name_of(WeightScheme scheme);

/// One of something for each scheme.
template <class T>
struct ByScheme {
  std::array<T, weight_schemes.size()> items = {};

  T& operator[](WeightScheme scheme) { return items.at(static_cast<std::size_t>(scheme)); }
  const T& operator[](WeightScheme scheme) const { return items.at(static_cast<std::size_t>(scheme)); }
};

/// U is the share of progression values above a progression-free value, and V the weighted share of
/// progression-free values below a progression value. For two markers they are differences between the two.
struct VarianceComponents {
  struct Within {
    /// The variance of U, and its covariance between two visits of a subject.
    double suu = 0;
    double cuu = 0;
    /// The covariance of a subject's U and V, and the variance of V.
    double cuv = 0;
    double svv = 0;
  };
  /// Covariances between partners: k12 is of the first one's U with the second one's V.
  struct Between {
    double kuu = 0;
    double k12 = 0;
    double k21 = 0;
    double kvv = 0;
  };

  /// One for each group.
  std::vector<Within> within = {};
  Between between = {};
};

/// What a cluster's weights depend on, for its member in each group. Clusters that agree in this get the same
/// weights, so the work of choosing them does not grow with the study.
struct FollowUpPattern {
  /// Progression-free visits.
  std::array<int, 2> visits = {};
  std::array<bool, 2> progresses = {};
  /// How many clusters have this pattern. It may be zero or, in planning, a fraction.
  double clusters = 0;
};

/// For each pattern, the weight of one subject in each group. Over a group's subjects they sum to 1.
using PatternWeights = std::vector<std::array<double, 2>>;

/// In proportion to the visits for `visit`; otherwise equal among the subjects that have any.
PatternWeights plain_weights(std::span<const FollowUpPattern> patterns, WeightScheme scheme);

/// The variance of an area, or of a difference of two, as a quadratic function of the weights.
class WeightVariance {
 public:
  /// The correlation between partners is cut to `most_correlation`: below 1, the minimum is unique.
  WeightVariance(const VarianceComponents& components, std::span<const FollowUpPattern> patterns,
                 double most_correlation = 0.95);

  [[nodiscard]] double at(const PatternWeights& weights) const;
  /// The exact minimum among non-negative weights. Empty if U does not vary, so that no weights are best.
  /// After `most_rounds` guesses at which weights are zero, a slower search that cannot fail takes over.
  [[nodiscard]] std::optional<PatternWeights> minimiser(int most_rounds = 50) const;

 private:
  using Two = std::array<double, 2>;

  /// One cluster adds a[0] w0^2 + a[1] w1^2 - 2 b.w - 2 c w0 w1. An `a` of zero marks a member with no
  /// visits.
  struct Block {
    Two a = {};
    Two b = {};
    double c = 0;
    double clusters = 0;

    /// Its best non-negative weights, given each group's Lagrange multiplier.
    [[nodiscard]] Two solve(const Two& multipliers) const;
  };

  [[nodiscard]] std::optional<Two> multipliers_by_active_set(int most_rounds) const;
  [[nodiscard]] Two multipliers_by_bisection() const;

  std::vector<Block> blocks_;
  double constant_ = 0;
  bool two_groups_;
  bool varies_ = true;
};

// The area under the ROC curve of a marker measured at each visit until progression. See docs/repeated.md.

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

/// A study yet to be run. Each subject has from 1 to `visits` visits, with equal chances, and the last is a
/// progression visit with probability `incidence`. On some scale the marker is normal: a lasting level of the
/// subject's own, plus noise at each visit, plus a shift at progression.
struct PlanOptions {
  /// Default: matched if `between` is given, and otherwise single.
  std::optional<RepeatedDesign> design = {};
  /// The correlation between two visits of a subject.
  double within = 0;
  /// The correlation between the lasting levels of two partners, or between two markers. Default: 0.
  std::optional<double> between = {};
  double incidence = 0;
  /// One for each series, or one for both. Default: 0.75.
  std::vector<double> aucs = {};
  int visits = 6;
  /// In each group. It sets the standard errors, but not the efficiencies.
  int subjects = 100;
};

/// Large-sample figures for the area or, given two series, the difference.
struct StudyPlan {
  /// With the defaults filled in.
  PlanOptions options;
  VarianceComponents components;
  ByScheme<double> se;
  /// Each scheme's variance over that under optimal weights: the asymptotic relative efficiency.
  ByScheme<double> efficiency_of_optimal;
};

/// By numerical integration: nothing is simulated.
StudyPlan plan_study(const PlanOptions& options);

}  // namespace rocsmith
