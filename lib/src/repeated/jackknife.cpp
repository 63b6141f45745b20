#include "repeated/jackknife.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace rocsmith::repeated {
namespace {

/// Whether there is still an area to estimate, whichever part is left out.
bool is_spread(const RankedSeries& series, std::span<const std::uint32_t> part_of) {
  std::set<std::uint32_t> with_cases;
  std::set<std::uint32_t> with_controls;
  for (std::size_t cluster = 0; cluster < series.clusters(); ++cluster) {
    if (series.progresses(cluster)) with_cases.insert(part_of[cluster]);
    if (!series.progression_free(cluster).empty()) with_controls.insert(part_of[cluster]);
    if (with_cases.size() > 1 && with_controls.size() > 1) return true;
  }
  return false;
}

std::vector<std::uint32_t> deal(const Estimator& estimator, std::size_t parts, RandomStream& random) {
  std::vector<std::uint32_t> part_of(estimator.clusters());
  for (std::size_t cluster = 0; cluster < part_of.size(); ++cluster) part_of[cluster] = cluster % parts;
  if (parts == part_of.size()) return part_of;
  // Not stratified: the share of progressors varies between studies, and the variance must include that.
  do {
    random.shuffle(part_of);
  } while (
      !std::ranges::all_of(estimator.series(), [&](const auto& each) { return is_spread(each, part_of); }));
  return part_of;
}

std::vector<double> influence_of_clusters(const Estimator& estimator, std::size_t s,
                                          const PatternWeights& weights) {
  const RankedSeries& series = estimator.series()[s];
  const LevelCurve curve = estimator.curve(s, weights);
  double with_visits = 0;
  for (std::size_t cluster = 0; cluster < series.clusters(); ++cluster)
    with_visits += series.progression_free(cluster).empty() ? 0 : 1;
  const double per_control = std::sqrt(with_visits / (with_visits - 1));
  const double per_case = 1 / std::sqrt(curve.cases() * (curve.cases() - 1));
  std::vector<double> influence(series.clusters());
  for (std::size_t cluster = 0; cluster < series.clusters(); ++cluster) {
    const auto visits = series.progression_free(cluster);
    for (const std::uint32_t level : visits) {
      influence[cluster] += per_control * estimator.weight(weights, s, cluster) *
                            (curve.share_of_cases_above(level) - curve.auc()) /
                            static_cast<double>(visits.size());
    }
    if (series.progresses(cluster))
      influence[cluster] +=
          per_case * (curve.share_of_controls_below(series.at_progression(cluster)) - curve.auc());
  }
  return influence;
}

}  // namespace

Replicates without_each_cluster(const Estimator& estimator, const PatternWeights& weights,
                                const RocWindow& window) {
  Replicates replicates(estimator.clusters());
  std::vector<std::uint32_t> levels;
  for (std::size_t s = 0; s < estimator.series().size(); ++s) {
    const RankedSeries& series = estimator.series()[s];
    const LevelCurve curve = estimator.curve(s, weights);
    for (std::size_t cluster = 0; cluster < series.clusters(); ++cluster) {
      const auto visits = series.progression_free(cluster);
      levels.assign(visits.begin(), visits.end());
      std::ranges::sort(levels);
      const double each =
          levels.empty() ? 0 : estimator.weight(weights, s, cluster) / static_cast<double>(levels.size());
      replicates[cluster][s] = curve.areas(window, {levels, each, series.at_progression(cluster)});
    }
  }
  return replicates;
}

SeriesAreas drift_of(const OptimalFit& fit) {
  SeriesAreas drift;
  for (std::size_t s = 0; s < drift.size(); ++s) {
    drift[s] = {fit.optimal_areas[s].full - fit.subject_areas[s].full,
                fit.optimal_areas[s].partial - fit.subject_areas[s].partial};
  }
  return drift;
}

Refits without_each_part(const Estimator& estimator, std::size_t parts, const RocWindow& window,
                         RandomStream random, const Execution& execution) {
  const std::vector<std::uint32_t> part_of = deal(estimator, parts, random);
  Refits refits{Replicates(parts), Replicates(parts), Replicates(parts)};
  execution.for_each("jackknife", parts, [&](std::size_t part) {
    const OptimalFit fit = estimator.fit(window, {part_of, static_cast<std::uint32_t>(part)});
    refits.subject[part] = fit.subject_areas;
    refits.optimal[part] = fit.optimal_areas;
    refits.drift[part] = drift_of(fit);
  });
  return refits;
}

double jackknife_se(const Replicates& replicates, const Statistic& statistic) {
  Vector values(replicates.size());
  // Less the first, so that the rounding in their mean is small beside their spread.
  for (Index i = 0; i < values.size(); ++i)
    values[i] = statistic.of(replicates[i]) - statistic.of(replicates[0]);
  const auto count = static_cast<double>(values.size());
  return std::sqrt((count - 1) / count * (values.array() - values.mean()).square().sum());
}

std::array<double, 3> influence_se(const Estimator& estimator, const PatternWeights& weights) {
  const std::vector<double> first = influence_of_clusters(estimator, 0, weights);
  if (estimator.series().size() == 1) return {as_vector(first).norm()};
  const std::vector<double> second = influence_of_clusters(estimator, 1, weights);
  return {as_vector(first).norm(), as_vector(second).norm(), (as_vector(first) - as_vector(second)).norm()};
}

}  // namespace rocsmith::repeated
