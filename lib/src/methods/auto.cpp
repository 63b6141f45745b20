#include <fmt/format.h>

#include <cmath>

#include "objective/built_in.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/methods/registry.hpp"
#include "search/annealing.hpp"

#include "search/likelihood/newton.hpp"

// docs/methods.md describes this in a paragraph that a paper can quote.

#include "search/likelihood/shrinkage.hpp"

namespace rocsmith {
namespace {

constexpr int resamples = 10;
/// James and Stein's factor would be about 1. The target's optimum is noisier than its resamples show.
constexpr double caution = 3;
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
  /// How much of it to take: nothing, unless it is well above its own sampling error.
  double weight = 0;
  double bandwidth = 0;
};

/// `base` is a whitened direction. The ridge fit, redone on each resample, stands in for how the base varies.
Departure departure_from(const MethodProblem& problem, const Metric& metric, const Vector& base,
                         double prior_variance) {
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
  const Vector penalties = design.sds().cwiseAbs2() / prior_variance;
  const NewtonFit whole =
      newton_fit({design.values(), design.cases(), design.weights(), penalties, 1e-2}, {}, problem.execution);
  const Vector ridge_direction = metric.whiten(whole.coefficients.tail(design.markers())).normalized();
  Matrix departures(design.markers(), resamples);
  problem.execution.for_each(resamples, [&](std::size_t k) {
    const Design resample =
        design.with_rows(clusters.resampled_rows(problem.random.fork("resample").fork(k)));
    const NewtonFit refit =
        newton_fit({resample.values(), resample.cases(), resample.weights(), penalties, 1e-2},
                   whole.coefficients, problem.execution);
    const Vector anchor =
        (base + metric.whiten(refit.coefficients.tail(design.markers())).normalized() - ridge_direction)
            .normalized();
    departures.col(static_cast<Index>(k)) =
        climb_from(resample, anchor, far_peak ? std::vector{anchor, *far_peak} : std::vector{anchor}) -
        anchor;
  });
  const Vector mean = departures.rowwise().mean();
  const double variance = (departures.colwise() - mean).squaredNorm() / (resamples - 1);
  return {mean, std::max(0.0, 1 - caution * variance / (mean.squaredNorm() + 1e-300)), bandwidth};
}

/// Whether there are so many subjects of each class that shrinking and averaging have nothing left to add.
bool is_plentiful(const Design& design) {
  const Scores classes = design.by_class(column(design.values(), 0));
  return std::min(classes.cases.mass(), classes.controls.mass()) >=
         static_cast<double>(std::max(design.limits().plentiful, 1000 * design.markers()));
}

}  // namespace

Solution fit_auto(const MethodProblem& problem) {
  const Design& design = problem.design;
  if (design.markers() > 1 && is_plentiful(design)) return climb_directly(problem);
  if (const Vector learned = design.learned_weights(); !learned.isZero(0)) {
    // The curves were fitted to these very rows, so a step towards the target would follow their noise.
    Solution result{.weights = learned,
                    .stop = Stop::converged,
                    .account = {"It averaged a dense and a sparse fit of the curves."}};
    for (Index j = 0; j < design.markers(); ++j) {
      if (learned[j] == 0 && design.scalings()[j].sign != 0)
        result.unused.push_back({j, UnusedMarker::Reason::wrong_sign});
    }
    return result;
  }

  const ShrunkFit shrunk = shrunk_fit(design, problem.execution);
  Solution result{shrunk.coefficients, shrunk.log_likelihood, Stop::converged};
  if (design.markers() == 1) {
    result.account = {"With one marker, only its direction was learned."};
    return result;
  }
  result.chosen["prior-sd"] = std::sqrt(shrunk.variance);
  result.account = {
      fmt::format("It averaged a dense and a sparse logistic fit (prior SD {:.2g} for a coefficient per SD).",
                  std::sqrt(shrunk.variance))};
  if (subjects_per_marker * static_cast<double>(design.markers()) >= design.subjects() ||
      result.weights.isZero(0)) {
    result.account.emplace_back("There are too few subjects for each marker to aim further at the target.");
    return result;
  }

  const Metric metric(design);
  const Vector base = metric.whiten(result.weights).normalized();
  const Departure departure = departure_from(problem, metric, base, shrunk.variance);
  result.weights = metric.to_weights(base + departure.weight * departure.mean);
  result.chosen["bandwidth"] = departure.bandwidth;
  result.chosen["target-share"] = departure.weight;
  result.account.push_back(departure.weight == 0
                               ? "The target's own optimum was not detectably elsewhere."
                               : fmt::format("It then moved {:.0f}% of the way to the smoothed target's "
                                             "optimum (bandwidth {:.2g}, mean of {} resamples).",
                                             100 * departure.weight, departure.bandwidth, resamples));
  return result;
}

}  // namespace rocsmith
