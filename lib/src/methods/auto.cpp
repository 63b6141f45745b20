#include <fmt/format.h>

#include <cmath>

#include "objective/built_in.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/methods/registry.hpp"
#include "search/annealing.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "search/likelihood/newton.hpp"

// docs/methods.md describes this in a paragraph that a paper can quote.
namespace rocsmith {
namespace {

constexpr int resamples = 10;
/// With fewer subjects for each marker, a step towards the target is all noise.
constexpr double subjects_per_marker = 3;

std::unique_ptr<SmoothObjective> guide_for(const std::optional<RocWindow>& window, const Scores& scores) {
  return window ? make_smooth(*window) : make_youden()->guide(scores);
}

/// Far wider than for maximising the training value. The AUC averages over more pairs, and can afford half.
double bandwidth_for(const std::optional<RocWindow>& window, double subjects) {
  return (window && window->is_whole() ? 0.15 : 0.3) * std::min(1.0, std::pow(400 / subjects, 0.2));
}

Solution climb_directly(const MethodProblem& problem) {
  const Design& design = problem.design;
  const Metric metric(design);
  const auto window = window_of(problem.target.measure, problem.target.range);
  const auto guide = guide_for(
      window,
      design.by_class(view(design.scores(metric.to_weights(discriminant_direction(design, metric))))));
  const double bandwidth = bandwidth_for(window, design.subjects());
  const LocalOptimum best =
      anneal(design, metric, *guide, {bandwidth, 9, Algorithm::lbfgs, window && window->is_whole()},
             problem.random, problem.execution);
  Solution result{metric.to_weights(best.point), best.value, best.stop, best.evaluations};
  result.chosen["bandwidth"] = bandwidth;
  result.account = {fmt::format(
      "With so many subjects it needed no shrinkage, and maximised the smoothed target (bandwidth {:.2g}).",
      bandwidth)};
  return result;
}

/// How the target's optimum differs from the likelihood's, over bootstrap resamples.
struct Departure {
  Vector mean;
  /// The share of its square that is not sampling error: the weight that minimises the expected squared
  /// error.
  double weight = 0;
  double bandwidth = 0;
};

/// `base` is a whitened direction. The ridge fit, redone on each resample, stands in for how the base varies.
Departure departure_from(const MethodProblem& problem, const Metric& metric, const Vector& base,
                         const Solution& ridge) {
  const Design& design = problem.design;
  const Target& target = problem.target;
  const auto window = window_of(target.measure, target.range);
  const auto guide = guide_for(window, design.by_class(view(design.scores(metric.to_weights(base)))));
  const double bandwidth = bandwidth_for(window, design.subjects());
  const double pull = (window && window->is_whole() ? 0.5 : 1) *
                      greatest_value(target.measure, target.range) * static_cast<double>(design.markers()) /
                      design.subjects();

  const auto climb_from = [&](const Design& rows, const Vector& anchor, const std::vector<Vector>& starts) {
    Landscape landscape(rows, metric, *guide, problem.execution);
    const auto held_near_anchor = [&](const Vector& point, Vector* gradient) {
      const double value = landscape.value(point, bandwidth, gradient);
      const Vector unit = point.normalized();
      if (gradient != nullptr) *gradient += pull * (anchor - unit * unit.dot(anchor)) / point.norm();
      return value + pull * unit.dot(anchor);
    };
    LocalOptimum best{anchor, -HUGE_VAL};
    for (const Vector& start : starts) {
      LocalOptimum found =
          maximise(held_near_anchor, start,
                   {Algorithm::lbfgs, 1e-5 * greatest_value(target.measure, target.range), 0.2, 60});
      if (found.value > best.value) best = std::move(found);
    }
    return Vector(best.point.normalized());
  };
  // The target may have a higher peak far from the likelihood's, as when a few controls look just like cases.
  std::optional<Vector> far_peak =
      climb_from(design, base, starting_directions(design, metric, 5, problem.random));
  if ((*far_peak - climb_from(design, base, {base})).norm() < 0.1) far_peak.reset();

  const Clusters clusters(design);
  const Vector ridge_direction = metric.whiten(ridge.weights).normalized();
  const Vector ridge_start = (Vector(design.markers() + 1) << ridge.intercept, ridge.weights).finished();
  const Vector penalties = design.sds().cwiseAbs2() * (ridge.chosen.at("ridge") * design.subjects());
  Matrix departures(design.markers(), resamples);
  problem.execution.for_each(resamples, [&](std::size_t k) {
    const Design resample =
        design.with_rows(clusters.resampled_rows(problem.random.fork("resample").fork(k)));
    const NewtonFit refit =
        newton_fit({resample.values(), resample.cases(), resample.weights(), penalties, 1e-2}, ridge_start,
                   problem.execution);
    const Vector anchor =
        (base + metric.whiten(refit.coefficients.tail(design.markers())).normalized() - ridge_direction)
            .normalized();
    departures.col(static_cast<Index>(k)) =
        climb_from(resample, anchor, far_peak ? std::vector{anchor, *far_peak} : std::vector{anchor}) -
        anchor;
  });
  const Vector mean = departures.rowwise().mean();
  const double variance = (departures.colwise() - mean).squaredNorm() / (resamples - 1);
  return {mean, mean.squaredNorm() / (mean.squaredNorm() + variance + 1e-300), bandwidth};
}

}  // namespace

bool is_plentiful(const Design& design) {
  const Scores classes = design.by_class(column(design.values(), 0));
  return std::min(classes.cases.mass(), classes.controls.mass()) >=
         static_cast<double>(std::max(design.limits().plentiful, 1000 * design.markers()));
}

Solution fit_auto(const MethodProblem& problem) {
  const Design& design = problem.design;
  if (design.markers() > 1 && is_plentiful(design)) return climb_directly(problem);
  TunedFit ridge;
  TunedFit lasso;
  problem.execution.for_each(design.markers() > 1 ? 2 : 1, [&](std::size_t task) {
    if (task == 0) ridge = tuned_ridge(design, problem.execution);
    if (task == 1) lasso = tuned_lasso(design, problem.random.fork("lasso"), problem.execution);
  });
  if (design.markers() == 1) {
    ridge.solution.chosen.clear();
    ridge.solution.account = {"With one marker, only its direction was learned."};
    return ridge.solution;
  }

  // Held-out likelihoods are noisy, so their ratio is tempered.
  const double lasso_share =
      1 / (1 + std::exp(design.subjects() * (ridge.held_out_likelihood - lasso.held_out_likelihood) /
                        evidence_unit));
  Solution result = ridge.solution;
  result.weights = (1 - lasso_share) * ridge.solution.weights + lasso_share * lasso.solution.weights;
  // A negligible share of ridge would keep every assay in the panel for nothing.
  if (lasso_share > 0.99) result.weights = lasso.solution.weights;
  result.evaluations += lasso.solution.evaluations;
  result.chosen.insert(lasso.solution.chosen.begin(), lasso.solution.chosen.end());
  result.chosen["lasso-share"] = lasso_share > 0.99 ? 1 : lasso_share;
  result.account = {
      fmt::format("It averaged ridge (penalty {:.2g}, weight {:.0f}%) and lasso (penalty {:.2g}, weight "
                  "{:.0f}%) logistic fits.",
                  result.chosen["ridge"], 100 * (1 - result.chosen["lasso-share"]), result.chosen["lasso"],
                  100 * result.chosen["lasso-share"])};
  if (subjects_per_marker * static_cast<double>(design.markers()) >= design.subjects() ||
      result.weights.isZero(0)) {
    result.account.emplace_back("There are too few subjects for each marker to aim further at the target.");
    return result;
  }

  const Metric metric(design);
  const Vector base = metric.whiten(result.weights).normalized();
  const Departure departure = departure_from(problem, metric, base, ridge.solution);
  result.weights = metric.to_weights(base + departure.weight * departure.mean);
  result.chosen["bandwidth"] = departure.bandwidth;
  result.chosen["target-share"] = departure.weight;
  result.account.push_back(
      fmt::format("It then moved {:.0f}% of the way to the smoothed target's optimum (bandwidth {:.2g}, mean "
                  "of {} resamples).",
                  100 * departure.weight, departure.bandwidth, resamples));
  return result;
}

}  // namespace rocsmith
