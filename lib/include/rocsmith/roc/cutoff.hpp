#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// Absorbs the rounding in products such as (1 - 0.9) * 10, which on paper allows one false positive.
inline double with_slack(double mass) { return mass + 1e-9 + mass * 1e-13; }

/// The empirical ROC curve: the origin, then one point for each distinct score, from the highest down.
class RocCurve {
 public:
  struct Point {
    /// Rows scoring this or more are positive. Infinite at the origin.
    double score;
    double true_positives;
    double false_positives;
  };

  explicit RocCurve(const Scores& scores);

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  [[nodiscard]] double cases() const { return points_.back().true_positives; }
  [[nodiscard]] double controls() const { return points_.back().false_positives; }

  /// The area under the polygon between two counts of false positives, in case-control pairs.
  [[nodiscard]] double pairs_between(double from, double to) const;
  /// The last point whose false-positive fraction is at most `fpf`.
  [[nodiscard]] std::size_t point_at_fpf(double fpf) const;
  /// The first point whose true-positive fraction is at least `sensitivity`.
  [[nodiscard]] std::size_t point_at_sensitivity(double sensitivity) const;
  /// Sensitivity + specificity - 1.
  [[nodiscard]] double youden_at(std::size_t point) const;
  /// The threshold that gives this point when rows *above* it are positive. It lies midway between two
  /// scores, so that another program's rounding makes the same calls.
  [[nodiscard]] double threshold_at(std::size_t point) const;

 private:
  std::vector<Point> points_;
};

/// How a threshold is chosen.
struct CutoffRule {
  enum class Kind { specificity, sensitivity, youden, corner, cost };

  Kind kind = Kind::youden;
  /// The least specificity or sensitivity; for `cost`, how much a missed share of cases weighs against the
  /// same share of false positives.
  double value = 0;
};

std::string name_of(CutoffRule::Kind kind);
CutoffRule::Kind cutoff_named(std::string_view name);
std::string describe(const CutoffRule& rule);

/// The rule that goes with a target: its own operating point, or Youden's index for a plain AUC.
CutoffRule cutoff_rule_for(const Target& target);

/// Rows scoring above `threshold` are called cases.
struct Cutoff {
  double threshold = 0;
  double sensitivity = 0;
  double specificity = 0;
  /// How many thresholds are equally good. The most specific of them is the one chosen.
  std::size_t equally_good = 1;
};

Cutoff choose_cutoff(const RocCurve& curve, const CutoffRule& rule);

struct CutoffOptions {
  /// Default: the target's own operating point, or Youden's index for a plain AUC.
  std::optional<std::string> rule;
  /// How many false positives are as bad as one missed case. Needs `prevalence`.
  std::optional<double> cost;
  std::optional<double> prevalence;
  /// The confidence with which the rule's specificity or sensitivity is to be assured.
  std::optional<double> assure;
  /// The rows are a cohort, and `prevalence` is their own share of cases.
  bool is_cohort = false;
  /// For two thresholds: the sensitivity of the lower one, and the specificity of the upper one.
  std::optional<double> rule_out = {};
  std::optional<double> rule_in = {};
  /// In place of `assure`, which covers both.
  std::optional<double> assure_rule_out = {};
  std::optional<double> assure_rule_in = {};

  [[nodiscard]] bool weighs_costs() const {
    return cost || (rule && cutoff_named(*rule) == CutoffRule::Kind::cost);
  }
  /// The measures that the rule reads the range of.
  [[nodiscard]] std::vector<Measure> measures() const;
};

struct CutoffPlan {
  CutoffRule rule;
  std::optional<double> assure;

  /// The sensitivity of a second, lower threshold, and the confidence with which it is assured.
  std::optional<double> rule_out = {};
  std::optional<double> assure_rule_out = {};

  /// For the upper threshold or the only one, and then for any lower one.
  [[nodiscard]] std::vector<CutoffPlan> each() const;
  [[nodiscard]] bool assures_any() const { return assure || assure_rule_out; }
  void forgo_assurance() { assure = assure_rule_out = std::nullopt; }
  /// A sensitivity is assured on cases, and a specificity on controls.
  [[nodiscard]] bool rests_on_cases() const { return rule.kind == CutoffRule::Kind::sensitivity; }
  [[nodiscard]] const char* class_name() const { return rests_on_cases() ? "case" : "control"; }
  [[nodiscard]] std::size_t subjects_in(const Clusters& clusters) const {
    return rests_on_cases() ? clusters.with_cases() : clusters.with_controls();
  }
};

void check_prevalence(std::optional<double> prevalence);
CutoffPlan plan_cutoff(const CutoffOptions& options, const Target& target);
std::string describe(const CutoffPlan& plan);

/// One row of the plan's class, at random, from each of `count` clusters chosen at random, in order. Throws
/// InputError if that is too few to assure the plan with `spare` clusters left over.
std::vector<Index> assurance_rows(const CutoffPlan& plan, const Clusters& clusters, Index cases,
                                  std::size_t count, std::size_t spare, RandomStream random);

/// From the scores of such rows, which must have played no part in making the score.
double assured_threshold(const CutoffPlan& plan, Values scores);

/// Tells how often a threshold set at a specificity or a sensitivity falls short of it, and what would assure
/// it. Empty for other rules.
std::string shortfall_note(const CutoffPlan& plan, const Clusters& clusters);

/// How well one threshold calls the rows.
struct Accuracy {
  std::size_t true_positives = 0;
  std::size_t false_negatives = 0;
  std::size_t false_positives = 0;
  std::size_t true_negatives = 0;
  Estimate sensitivity;
  Estimate specificity;
  Estimate positive_ratio;
  Estimate negative_ratio;
  /// A case-control sample's own mix says nothing about these, so they need a stated prevalence.
  std::optional<Estimate> positive_value;
  std::optional<Estimate> negative_value;
};

/// Where a test is used.
struct Population {
  double prevalence;
  /// The rows are a sample of it, so the prevalence is only an estimate. Otherwise they are weighted to it.
  bool is_cohort = false;
};

inline std::optional<Population> population_of(std::optional<double> prevalence, bool is_cohort) {
  return prevalence ? std::optional(Population{*prevalence, is_cohort}) : std::nullopt;
}

/// "as a cohort, in which 0.12 are cases", or "as cases and controls, weighted to a prevalence of 0.01".
std::string describe(const Population& population);

/// Rows above the threshold are positive.
Accuracy accuracy_at(const Scores& scores, double threshold, const Clusters& clusters, double level,
                     const std::optional<Population>& population);
/// All but the counts.
Accuracy accuracy_from(Estimate sensitivity, Estimate specificity, const Clusters& clusters, double level,
                       const std::optional<Population>& population);

}  // namespace rocsmith
