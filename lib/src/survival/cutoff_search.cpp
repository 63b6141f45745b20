#include "rocsmith/survival/prognosis.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/order.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

/// Each subject's events less the cumulative hazard. Over one side they sum to its observed less expected.
std::vector<double> log_rank_scores(std::span<const FollowedSubject> subjects) {
  std::vector<double> scores(subjects.size());
  double hazard = 0;
  for (std::size_t first = 0, end = 0; first < subjects.size(); first = end) {
    double events = 0;
    for (; end < subjects.size() && subjects[end].time == subjects[first].time; ++end)
      events += subjects[end].event ? 1 : 0;
    hazard += events / static_cast<double>(subjects.size() - first);
    for (std::size_t i = first; i < end; ++i) scores[i] = (subjects[i].event ? 1 : 0) - hazard;
  }
  return scores;
}

struct Best {
  double statistic = -1;
  std::size_t last_below = 0;
};

/// `scales[i]` standardises the sum of the scores up to i, and is 0 where no cut may follow.
Best best_cut(Values scores, Values scales) {
  constexpr double rounding = 1e-12;
  Best best;
  double sum = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    sum += scores[i];
    const double statistic = std::abs(sum) * scales[i];
    if (statistic > best.statistic + rounding && scales[i] > 0) best = {statistic, i};
  }
  return best;
}

}  // namespace

CutoffSearch search_cutoff(std::span<const FollowedSubject> subjects, double level,
                           const RandomStream& random, const Execution& execution) {
  std::vector<double> markers(subjects.size());
  std::ranges::transform(subjects, markers.begin(), &FollowedSubject::marker);
  std::vector<std::uint32_t> order;
  kernels::order_ascending(markers, order);
  const std::vector<double> by_time = log_rank_scores(subjects);
  std::vector<double> scores(order.size());
  std::ranges::transform(order, scores.begin(), [&](std::uint32_t i) { return by_time[i]; });
  const double squares = as_vector(scores).squaredNorm();
  if (squares == 0)
    throw InputError(
        "no cut-off can be chosen, because every subject at risk had the event at the same time");

  CutoffSearch search;
  const auto count = static_cast<double>(order.size());
  std::vector<double> scales(order.size());
  for (std::size_t i = 0; i + 1 < order.size(); ++i) {
    const auto below = static_cast<double>(i + 1);
    if (markers[order[i]] == markers[order[i + 1]] ||
        with_slack(std::min(below, count - below)) < CutoffSearch::least_share * count) {
      continue;
    }
    scales[i] = 1 / std::sqrt(squares * below * (count - below) / (count * (count - 1)));
    ++search.candidates;
  }
  if (search.candidates == 0)
    throw InputError("no cut-off leaves a tenth of the subjects on each side. Give one with --cutoff.");
  const Best best = best_cut(scores, scales);
  search.cutoff = markers[order[best.last_below]];
  search.statistic = best.statistic;

  std::vector<double> by_chance(CutoffSearch::permutations);
  execution.for_each("permutations", by_chance.size(), [&](std::size_t permutation) {
    std::vector<double> shuffled = scores;
    random.fork(permutation).shuffle(shuffled);
    by_chance[permutation] = best_cut(shuffled, scales).statistic;
  });
  // The data count as one more permutation, which makes the test exact.
  const auto draws = static_cast<double>(by_chance.size() + 1);
  search.p = static_cast<double>(1 + kernels::count_above(by_chance, best.statistic - 1e-9)) / draws;
  const auto exceeding = static_cast<std::size_t>(with_slack((1 - level) * draws));
  search.critical_value =
      kernels::select_descending(by_chance, std::clamp<std::size_t>(exceeding, 1, by_chance.size()) - 1);
  return search;
}

}  // namespace rocsmith
