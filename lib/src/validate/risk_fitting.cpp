#include "validate/risk_fitting.hpp"

#include "kernels/order.hpp"
#include "roc/spread.hpp"
#include "rocsmith/core/errors.hpp"
#include "search/likelihood/logistic_regression.hpp"

namespace rocsmith {

RiskCalibration calibrate(const Sample& sample, Recipe recipe, const Vector& final_scores, double prevalence,
                          const Execution& execution) {
  const Clusters clusters(sample);
  const std::size_t fewest = std::min(clusters.with_cases(), clusters.with_controls());
  if (fewest < 5) throw InputError("a risk needs at least 5 cases and 5 controls to calibrate it on");
  recipe.cutoff.forgo_assurance();
  const int count = static_cast<int>(std::min<std::size_t>(10, fewest));
  const std::vector<int> folds = clusters.folds(count, RandomStream(recipe.seed).fork("folds").fork(0));
  const auto scale_of = [](Values training) {
    const double centre = kernels::median(training);
    const double spread = robust_spread(training, centre);
    return std::pair(centre, spread > 0 ? spread : 1);
  };
  Matrix held_out(sample.rows(), 1);
  execution.for_each("calibrating", count, [&](std::size_t k) {
    const int fold = static_cast<int>(k);
    const Vector scores = train(sample, folds, fold, recipe, execution.quiet()).scores;
    const auto [centre, spread] = scale_of(gather(view(scores), rows_in_fold(folds, fold, false)));
    for (const Index row : rows_in_fold(folds, fold, true))
      held_out(row, 0) = (scores[row] - centre) / spread;
  });
  const Design design(
      Sample(held_out, sample.cases(), {"score"}, {{sample.weights().begin(), sample.weights().end()}, {}}));
  const Scores classes = by_class(sample, final_scores);
  const double true_odds = std::log(prevalence / (1 - prevalence));
  const Design::Scaling& scaling = design.scalings()[0];
  if (scaling.sd == 0) return {prevalence, true_odds, 0};
  const Solution line = fit_logistic(design, execution);
  const double slope = line.weights[0] / scaling.scale;
  // A score that runs backwards on held-out rows is noise, and everyone's risk is the prevalence.
  if (slope <= 0) return {prevalence, true_odds, 0};
  const auto [centre, spread] = scale_of(view(final_scores));
  const double intercept = line.intercept - slope * (scaling.centre + centre / spread);
  return {prevalence, intercept + true_odds - std::log(classes.cases.mass() / classes.controls.mass()),
          slope / spread};
}

Vector held_out_log_odds(const Sample& sample, const Recipe& recipe, const FoldPlan& plan,
                         const Population& population, const Execution& execution) {
  const std::vector<int>& folds = plan.repeats.front();
  Vector log_odds(sample.rows());
  execution.for_each(plan.count, [&](std::size_t k) {
    const int fold = static_cast<int>(k);
    const Vector scores = train(sample, folds, fold, recipe, execution).scores;
    const std::vector<Index> rows = rows_in_fold(folds, fold, false);
    const Sample training = sample.with_rows(rows);
    const RiskCalibration risk =
        calibrate(training, recipe, scores(std::span(rows)),
                  population.is_cohort ? share_of_cases(training) : population.prevalence, execution);
    for (const Index row : rows_in_fold(folds, fold, true))
      log_odds[row] = risk.intercept + risk.slope * scores[row];
  });
  return log_odds;
}

}  // namespace rocsmith
