#pragma once

#include <array>
#include <span>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"

namespace rocsmith {

struct FollowedSubject {
  /// Until the event, or until the subject was last known to be free of it.
  double time = 0;
  bool event = false;
  double marker = 0;
};

/// The share still free of the event, by the product-limit estimator.
class KaplanMeier {
 public:
  struct Step {
    double time = 0;
    /// Followed until `time` or longer.
    std::size_t at_risk = 0;
    std::size_t events = 0;
    std::size_t censored = 0;
    /// Just after `time`, with Greenwood's standard error and an interval on the log scale.
    Estimate survival = {};
  };

  KaplanMeier() = default;
  /// `subjects` are in order of time. Intervals reach `z` standard errors each way.
  KaplanMeier(std::span<const FollowedSubject> subjects, double z);

  /// One for each distinct time.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] std::size_t at_risk(double time) const;
  [[nodiscard]] std::size_t events() const;
  /// Unknown beyond the end of follow-up, unless nobody is left.
  [[nodiscard]] Estimate survival_at(double time) const;
  /// Its limits are where those of the curve reach a half.
  [[nodiscard]] Estimate median() const;

 private:
  std::vector<Step> steps_;
};

// Comparing the hazards on the two sides of a cut-off. Index 0 is at or below it, and 1 is above.

/// Those at risk at a time when there was an event.
struct RiskSet {
  std::array<double, 2> at_risk = {};
  std::array<double, 2> events = {};
};

/// `subjects` are in order of time.
std::vector<RiskSet> risk_sets(std::span<const FollowedSubject> subjects, double cutoff);

struct LogRank {
  std::array<double, 2> observed = {};
  std::array<double, 2> expected = {};
  /// On one degree of freedom. Empty if no event could have fallen on the other side.
  std::optional<double> chi_square = {};
  std::optional<double> p = {};
};

LogRank log_rank_test(std::span<const RiskSet> sets);

/// The logarithm of the hazard ratio, above against at or below, with its standard error.
struct CoxEstimate {
  double log_ratio = 0;
  double se = 0;
};

/// By Cox's partial likelihood with Efron's rule for ties. Empty if its maximum is at 0 or at infinity.
std::optional<CoxEstimate> cox_estimate(std::span<const RiskSet> sets);

/// The maximally selected log-rank statistic, referred to its permutation distribution.
struct CutoffSearch {
  /// Each side of a candidate holds at least this share of the subjects.
  static constexpr double least_share = 0.1;
  static constexpr std::size_t permutations = 9999;

  /// The highest marker value on the lower side. Of equally good cut-offs, the lowest.
  double cutoff = 0;
  std::size_t candidates = 0;
  /// The sum of the log-rank scores on one side, in standard deviations of its permutation distribution.
  double statistic = 0;
  /// The chance that the best of the candidates would do as well if the marker told nothing.
  double p = 0;
  /// What the best statistic would then stay below, at the confidence level. It takes the place of 1.96.
  double critical_value = 0;
};

/// `subjects` are in order of time.
CutoffSearch search_cutoff(std::span<const FollowedSubject> subjects, double level,
                           const RandomStream& random, const Execution& execution);

/// Independent subjects, with a marker measured when their follow-up began.
struct SurvivalSample {
  std::string marker = "marker";
  std::vector<FollowedSubject> subjects = {};
  /// The cut-off that comes with the marker, as a model's threshold does.
  std::optional<double> own_cutoff = {};
};

struct PrognosisOptions {
  /// Default: the sample's own, or else the one that best separates these subjects.
  std::optional<double> cutoff = {};
  /// For the table of numbers at risk. Default: a few round times.
  std::vector<double> times = {};
  std::optional<double> level = {};
  std::uint64_t seed = default_seed;
};

struct Prognosis {
  std::string marker;
  double cutoff = 0;
  /// How many significant digits it needs, to make the same two groups.
  int cutoff_digits = 0;
  bool is_own_cutoff = false;
  double level = 0;
  /// At or below the cut-off, then above it.
  std::array<KaplanMeier, 2> curves;
  std::vector<double> times;

  /// Above against at or below. `se` is on the scale of the ratio, by the delta method.
  Estimate hazard_ratio;
  Estimate log_hazard_ratio;
  LogRank log_rank;

  /// Present if the cut-off was chosen from these subjects. The intervals and p-values above then allow for
  /// it.
  std::optional<CutoffSearch> search;
  /// What they would be for a cut-off fixed in advance.
  Estimate unadjusted_hazard_ratio;
  std::optional<double> unadjusted_log_rank_p;
  std::vector<std::string> notes;
};

Prognosis prognosis(const SurvivalSample& sample, const PrognosisOptions& options,
                    const Execution& execution);

}  // namespace rocsmith
