#include <cmath>

#include "roc/intervals.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/roc/influence.hpp"
#include "rocsmith/validate/risks.hpp"

namespace rocsmith {
namespace {

Estimate complement_of(const Estimate& share) {
  return {1 - share.estimate.value(), share.se, 1 - share.upper.value(),
          1 - share.lower.value(),    {},       share.reason};
}

Estimate share_in(std::size_t zone, bool of_cases, const Sample& sample, const Clusters& clusters,
                  const TestResults& results, double level) {
  Influence mean{0, Vector::Zero(sample.rows())};
  const auto repeats = static_cast<double>(results.calls.size());
  for (std::size_t k = 0; k < results.calls.size(); ++k) {
    const Vector inside =
        ((results.calls[k] + results.low_calls[k]).array() == static_cast<double>(zone)).cast<double>();
    const Influence one = influence_on_accuracy(by_class(sample, inside), 0.5, of_cases);
    mean.estimate += (of_cases ? one.estimate : 1 - one.estimate) / repeats;
    mean.of_row += one.of_row / repeats;
  }
  Estimate figure = share_of_calls(mean, sample.cases(), clusters, of_cases, level, results.point_factor);
  if (!results.held_out || !figure.se) return figure;
  const std::size_t side = of_cases ? 0 : 1;
  const double from_thresholds = (zone > 0 ? results.threshold_variances.at(side) : 0) +
                                 (zone < 2 ? results.low_threshold_variances.at(side) : 0);
  return bounded_estimate(mean.estimate, std::sqrt(*figure.se * *figure.se + from_thresholds), level, 1);
}

}  // namespace

std::vector<Zone> zones_of(const Sample& sample, const TestResults& results,
                           const std::optional<Population>& population, double level) {
  const Clusters clusters(sample);
  const auto [prevalence, is_cohort] = population.value_or(Population{share_of_cases(sample)});
  const auto subjects = static_cast<double>(clusters.count());
  std::vector<Zone> zones(3);
  for (std::size_t k = 0; k < zones.size(); ++k) {
    Zone& zone = zones[k];
    zone.of_cases = share_in(k, true, sample, clusters, results, level);
    zone.of_controls = share_in(k, false, sample, clusters, results, level);
    const Accuracy as_test =
        accuracy_from(zone.of_cases, complement_of(zone.of_controls), clusters, level, population);
    zone.likelihood_ratio = as_test.positive_ratio;
    zone.predictive_value = as_test.positive_value;
    if (k == 0 && zone.predictive_value && zone.predictive_value->estimate)
      zone.predictive_value = complement_of(*zone.predictive_value);

    const double gap = zone.of_cases.estimate.value() - zone.of_controls.estimate.value();
    const double from_mix = is_cohort ? gap * std::sqrt(prevalence * (1 - prevalence) / subjects) : 0;
    const double se = std::hypot(prevalence * zone.of_cases.se.value_or(0),
                                 (1 - prevalence) * zone.of_controls.se.value_or(0), from_mix);
    zone.share = bounded_estimate(zone.of_controls.estimate.value() + prevalence * gap, se, level, subjects);
  }
  return zones;
}

}  // namespace rocsmith
