#include "kernels/pair_sum.hpp"

#include <algorithm>
#include <vector>

#include "kernels/order.hpp"
#include "kernels/pair_methods.hpp"

namespace rocsmith::kernels {
namespace {

// Measured costs, in units of one vector of direct pairs.
constexpr double per_score = 3;
constexpr double per_box = 150;

struct SortedSide {
  explicit SortedSide(const PairSide& side)
      : scores(side.scores.size()), weights(side.weights.size()), derivatives(side.derivatives.size()) {
    order_ascending(side.scores, order);
    for (std::size_t k = 0; k < scores.size(); ++k) scores[k] = side.scores[order[k]];
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = side.weights[order[k]];
  }

  void restore(Values sorted, MutableValues out) const {
    for (std::size_t k = 0; k < out.size(); ++k) out[order[k]] = sorted[k];
  }

  std::vector<std::uint32_t> order;
  std::vector<double> scores;
  std::vector<double> weights;
  std::vector<double> derivatives;
};

/// Estimated from some of the scores of `b`.
double neighbours_per_score(Values a, Values b) {
  const std::size_t probes = std::min<std::size_t>(b.size(), 9);
  double neighbours = 0;
  for (std::size_t k = 0; k < probes; ++k) {
    const double score = b[(2 * k + 1) * b.size() / (2 * probes)];
    neighbours += static_cast<double>(std::ranges::upper_bound(a, score + sigmoid_reach) -
                                      std::ranges::lower_bound(a, score - sigmoid_reach));
  }
  return neighbours / static_cast<double>(probes);
}

double sparse_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  SortedSide first(a);
  SortedSide second(b);
  // With k scores to a box, a band costs about 28 k / lanes for each, and boxes cost per_box / k.
  constexpr double most_vectors_in_band = 40;
  const bool banded = a.scores.size() <= 100 * pairs_per_vector() ||
                      neighbours_per_score(first.scores, second.scores) <
                          most_vectors_in_band * static_cast<double>(pairs_per_vector());
  std::vector<double> by_weight(by_b_weight.size());
  const double sum =
      (banded ? banded_sum : boxed_sum)({first.scores, first.weights, first.derivatives},
                                        {second.scores, second.weights, second.derivatives}, by_weight);
  first.restore(first.derivatives, a.derivatives);
  second.restore(second.derivatives, b.derivatives);
  second.restore(by_weight, by_b_weight);
  return sum;
}

}  // namespace

double sigmoid_pair_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  // With many scores on both sides the range only stands for the number of occupied boxes, and a part of them
  // shows that better than their outliers do.
  constexpr std::size_t many = 4096;
  const bool sampled = std::min(a.scores.size(), b.scores.size()) > many;
  const Extent range_a = extent(sampled ? a.scores.first(many) : a.scores);
  const Extent range_b = extent(sampled ? b.scores.first(many) : b.scores);
  const double range = std::max(range_a.greatest, range_b.greatest) - std::min(range_a.least, range_b.least);
  const auto size_a = static_cast<double>(a.scores.size());
  const auto size_b = static_cast<double>(b.scores.size());
  const double direct = size_b * (size_a / static_cast<double>(pairs_per_vector()) + per_score);
  const double boxed = per_score * (size_a + size_b) + per_box * range;
  const double least_for_sorting = 10 * per_score * (size_a + size_b);
  if (!sampled && range < 300 && direct < std::min(boxed, least_for_sorting))
    return direct_sum(a, b, by_b_weight);
  return boxed < least_for_sorting ? boxed_sum(a, b, by_b_weight) : sparse_sum(a, b, by_b_weight);
}

}  // namespace rocsmith::kernels
