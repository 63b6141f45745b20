#include "rocsmith/validate/score_tests.hpp"

#include <boost/math/special_functions/beta.hpp>

#include "roc/bootstrap.hpp"
#include "roc/intervals.hpp"
#include "validate/wald.hpp"

namespace rocsmith {
namespace {

Estimate without_inference(double estimate) {
  return {.estimate = estimate, .reason = "no interval or test: each class needs at least two subjects"};
}

/// `favouring` is the most subjects that can lie behind the difference.
Estimate difference_of_few(double difference, double se, double level, std::size_t fewest, double greatest,
                           double favouring) {
  Estimate figure = student_estimate(difference, se, level, static_cast<double>(fewest - 1), greatest);
  if (!figure.p) return figure;
  // No result is rarer than all of them favouring the same score.
  figure.p = std::max(*figure.p, std::min(1.0, std::exp2(1 - favouring)));
  figure.reason = "few subjects: Student's t, with the degrees of freedom of the smaller class";
  return figure;
}

}  // namespace

ScoreTests::ScoreTests(const Sample& sample, Target target, const InferenceOptions& options,
                       std::uint64_t seed)
    : cases_(sample.cases()),
      clusters_(sample),
      target_(std::move(target)),
      level_(confidence_level(options.level)),
      replicates_(options.bootstrap),
      random_(RandomStream(seed).fork("bootstrap")) {
  if (replicates_) check_replicates(*replicates_);
}

Estimate ScoreTests::estimate_for(Measure measure, const Influence& influence, bool direction_learned) const {
  if (fewest() < 2) return without_inference(influence.estimate);
  const double se = standard_error(influence.of_row, cases_, clusters_);
  const auto chance = [&](double value) {
    return p_against_chance(measure, target_.range, value, clusters_.with_cases(), clusters_.with_controls());
  };
  if (measure == Measure::auc) {
    if (Estimate figure = normal_estimate(influence.estimate, se, level_, 0.5, 0, 1); figure.se)
      return figure;
  }
  Estimate figure = bounded_estimate(influence.estimate, se, level_, static_cast<double>(fewest()),
                                     greatest_value(measure, target_.range));
  figure.p = measure == Measure::auc
                 ? std::min(1.0, 2 * chance(std::max(influence.estimate, 1 - influence.estimate)))
                 : std::min(1.0, (direction_learned ? 2 : 1) * chance(influence.estimate));
  return figure;
}

Estimate ScoreTests::auc_estimate(const Scores& scores, const Influence& influence) const {
  Estimate figure = estimate_for(Measure::auc, influence, false);
  if (fewest() < 2) return figure;
  const bool few = has_few_subjects(clusters_);
  if (few) {
    // The rank test takes the clusters' two classes as independent, so DeLong's must agree where they are
    // not.
    const bool has_both = clusters_.with_cases() + clusters_.with_controls() > clusters_.count();
    figure.p = std::max(rank_test(scores, RocCurve(scores), clusters_),
                        has_both && figure.se ? figure.p.value_or(0) : 0);
  }
  if (!figure.se || !(few || has_little_overlap(influence.estimate, clusters_))) return figure;
  Estimate safer = auc_score_interval(influence.estimate, *figure.se, level_, clusters_.with_cases(),
                                      clusters_.with_controls());
  safer.p = figure.p;
  safer.reason = few ? "few subjects: Newcombe's score interval, and Mann and Whitney's exact test"
                     : "few subjects overlap the other class: Newcombe's score interval";
  return safer;
}

ScoreAnalysis ScoreTests::analyse(const Scores& scores, bool direction_learned,
                                  const Execution& execution) const {
  std::vector<Ranking> ranking;
  ranking.emplace_back(scores);
  ScoreAnalysis analysis;
  for (const Measure measure : target_.shown) {
    analysis.influences.push_back(influence_on(measure, target_.range, ranking[0]));
    const Influence& influence = analysis.influences.back();
    analysis.figures.push_back(measure == Measure::auc ? auc_estimate(scores, influence)
                                                       : estimate_for(measure, influence, direction_learned));
  }
  if (!replicates_) return analysis;
  const std::vector<Measure> resampled(target_.shown.begin() + 1, target_.shown.end());
  const std::vector<Matrix> replicates =
      bootstrap(ranking, clusters_, resampled, target_.range, *replicates_, random_, execution);
  for (std::size_t m = 0; m < resampled.size(); ++m) {
    Estimate& figure = analysis.figures[m + 1];
    const std::vector<double> values(replicates[m].data(), replicates[m].data() + *replicates_);
    const double lower = quantile(values, (1 - level_) / 2);
    const double upper = quantile(values, (1 + level_) / 2);
    if (!figure.se || upper - lower < 1e-12) continue;
    figure.lower = lower;
    figure.upper = upper;
  }
  return analysis;
}

std::vector<Estimate> ScoreTests::differences(const ScoreAnalysis& first, const ScoreAnalysis& second) const {
  std::vector<Estimate> figures(target_.shown.size());
  for (std::size_t m = 0; m < target_.shown.size(); ++m) {
    const double difference = first.influences[m].estimate - second.influences[m].estimate;
    if (fewest() < 2) {
      figures[m] = without_inference(difference);
      continue;
    }
    const double se =
        standard_error(first.influences[m].of_row - second.influences[m].of_row, cases_, clusters_);
    const double greatest = greatest_value(target_.shown[m], target_.range);
    auto favouring = static_cast<double>(fewest());
    if (const auto window = window_of(target_.shown[m], target_.range); window && window->is_point())
      favouring = std::abs(difference) *
                  static_cast<double>(window->mirrored ? clusters_.with_controls() : clusters_.with_cases());
    figures[m] = has_few_subjects(clusters_)
                     ? difference_of_few(difference, se, level_, fewest(), greatest, favouring)
                     : normal_estimate(difference, se, level_, 0, -greatest, greatest);
  }
  return figures;
}

JointTest ScoreTests::joint_test(const std::vector<ScoreAnalysis>& scores) const {
  const Index contrasts = std::ssize(scores) - 1;
  // The chi-squared limit is far too liberal when the covariances rest on few subjects each.
  if (static_cast<Index>(fewest()) < 4 * contrasts)
    return {.p = {},
            .reason = "it needs at least four subjects of each class for each marker after the first"};
  const Influence& base = scores[0].influences[0];
  Vector differences(contrasts);
  Matrix of_row(base.of_row.size(), contrasts);
  for (Index k = 0; k < contrasts; ++k) {
    const Influence& other = scores[k + 1].influences[0];
    differences[k] = other.estimate - base.estimate;
    of_row.col(k) = other.of_row - base.of_row;
  }
  JointTest test = wald_test(differences, covariance_of(of_row, cases_, clusters_));
  if (test.p && has_few_subjects(clusters_)) {
    const auto freedom = static_cast<double>(fewest() - 1);
    const auto tested = static_cast<double>(test.degrees_of_freedom);
    test.p =
        boost::math::ibeta((freedom - tested + 1) / 2, tested / 2, freedom / (freedom + test.chi_squared));
    test.reason = "few subjects: Hotelling's F, with the degrees of freedom of the smaller class";
  }
  return test;
}

}  // namespace rocsmith
