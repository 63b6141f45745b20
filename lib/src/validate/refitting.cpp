#include "validate/uncertainty.hpp"

#include "rocsmith/roc/influence.hpp"

namespace rocsmith {
namespace {

/// Only a ratio is estimated, so this many rows of a class are plenty.
constexpr Index most_rows = 4000;

// How much variance a wholly unstable fit adds, and how much more if it also changes its markers. These were
// set by simulation: see "Intervals" in docs/validation.md.
constexpr double excess_in_areas = 1.1;
constexpr double excess_at_points = 0.6;
constexpr double excess_from_turnover = 2;

double turnover_of(const std::vector<Index>& first, const std::vector<Index>& second) {
  const auto shared = static_cast<double>(
      std::ranges::count_if(first, [&](Index marker) { return std::ranges::binary_search(second, marker); }));
  const double either = static_cast<double>(first.size() + second.size()) - shared;
  return either > 0 ? 1 - shared / either : 0;
}

}  // namespace

HalfFits fit_halves(const Sample& sample, const FoldPlan& plan, const Execution& execution,
                    const std::function<Trained(std::size_t, int)>& train_without) {
  std::vector<Index> rows;
  for (const auto& [first, size] :
       {std::pair(Index{0}, sample.cases()), {sample.cases(), sample.controls()}}) {
    const Index kept = std::min(size, most_rows);
    for (Index k = 0; k < kept; ++k) rows.push_back(first + k * size / kept);
  }
  Matrix placements(rows.size(), 2 * plan.halves.size());
  std::vector<std::vector<Index>> markers(placements.cols());
  execution.for_each(markers.size(), [&](std::size_t k) {
    Trained trained = train_without(k / 2, static_cast<int>(k % 2));
    markers[k] = std::move(trained.markers);
    std::ranges::sort(markers[k]);
    placements.col(static_cast<Index>(k)) =
        influence_on(Measure::auc, {}, Ranking(SomeScores(by_class(sample, trained.scores), rows).view()))
            .of_row;
  });
  // Squares are summed later, and a subject's rows should count once between them.
  for (Index i = 0; i < placements.rows(); ++i)
    placements.row(i) /= std::sqrt(weight_at(sample.weights(), rows[i]));
  double turnover = 0;
  for (std::size_t k = 0; k < markers.size(); k += 2)
    turnover += turnover_of(markers[k], markers[k + 1]) / static_cast<double>(plan.halves.size());
  return {std::move(placements), turnover};
}

double refitting_factor(const HalfFits& halves, bool of_area) {
  const Matrix& placements = halves.placements;
  const double whole = placements.squaredNorm();
  if (whole < 1e-24) return 1;
  // The share of the placements' variance that differs between independent training sets.
  double unstable = 0;
  for (Index k = 0; k < placements.cols(); k += 2)
    unstable += (placements.col(k) - placements.col(k + 1)).squaredNorm() / whole;
  return 1 + unstable * (of_area ? excess_in_areas : excess_at_points) *
                 (1 + excess_from_turnover * halves.turnover);
}

double threshold_variance(const CrossValidation& validation, bool of_cases) {
  double sum = 0;
  for (const HeldOut& repeat : validation.repeats) sum += repeat.threshold_variances.at(of_cases ? 0 : 1);
  return sum / static_cast<double>(validation.repeats.size());
}

TestResults results_of(const CrossValidation& validation) {
  TestResults results{{},
                      {},
                      true,
                      refitting_factor(validation.halves, true),
                      refitting_factor(validation.halves, false),
                      {threshold_variance(validation, true), threshold_variance(validation, false)}};
  for (const HeldOut& repeat : validation.repeats) {
    results.scores.push_back(repeat.pooled);
    results.calls.push_back(repeat.calls);
    if (repeat.low_calls.size() > 0) results.low_calls.push_back(repeat.low_calls);
    for (const std::size_t side : {0, 1})
      results.low_threshold_variances.at(side) +=
          repeat.low_threshold_variances.at(side) / static_cast<double>(validation.repeats.size());
  }
  return results;
}

SeedNoise::SeedNoise(const Sample& sample, const CrossValidation& validation, const Target& target) {
  const Clusters clusters(sample);
  const auto repeats = static_cast<double>(validation.repeats.size());
  const bool by_calls = target.measure == Measure::youden;
  Vector estimates(validation.repeats.size());
  Matrix influences(sample.rows(), estimates.size());
  for (Index k = 0; k < estimates.size(); ++k) {
    const HeldOut& repeat = validation.repeats[k];
    const Influence influence =
        influence_on(by_calls ? Measure::auc : target.measure, target.range,
                     Ranking(by_class(sample, by_calls ? repeat.youden_calls : repeat.pooled)));
    estimates[k] = repeat.value(target.measure, target.range, sample);
    influences.col(k) = influence.of_row * (by_calls ? 2 : 1);
  }
  const Vector mean = influences.rowwise().mean();
  standard_error = rocsmith::standard_error(mean, sample.cases(), clusters);
  // A few repeats may agree by luck. How their rows disagree is known far better, but leaves out what whole
  // folds share.
  const double by_rows = (influences.colwise() - mean).squaredNorm();
  sd = std::sqrt(std::max(by_rows, (estimates.array() - estimates.mean()).square().sum()) /
                 (repeats * (repeats - 1)));
}

}  // namespace rocsmith
