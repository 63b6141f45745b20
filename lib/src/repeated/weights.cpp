#include "rocsmith/repeated/repeated_auc.hpp"

#include <algorithm>
#include <cmath>

namespace rocsmith {
namespace {

/// Where a rising function reaches 1. Covariances of shares are small, so no multiplier lies outside the
/// range.
template <class Rising>
double where_one(Rising total) {
  double low = -16;
  double high = 16;
  for (int halving = 0; halving < 80; ++halving) {
    const double middle = (low + high) / 2;
    (total(middle) < 1 ? low : high) = middle;
  }
  return high;
}

}  // namespace

std::string_view name_of(WeightScheme scheme) {
  return ByScheme<std::string_view>{{"visit", "subject", "optimal"}}[scheme];
}

PatternWeights plain_weights(std::span<const FollowUpPattern> patterns, WeightScheme scheme) {
  PatternWeights weights(patterns.size());
  for (std::size_t g = 0; g < 2; ++g) {
    double total = 0;
    for (std::size_t p = 0; p < patterns.size(); ++p) {
      const int visits = patterns[p].visits[g];
      weights[p][g] = scheme == WeightScheme::visit ? visits : std::min(visits, 1);
      total += patterns[p].clusters * weights[p][g];
    }
    if (total == 0) continue;
    for (auto& each : weights) each[g] /= total;
  }
  return weights;
}

WeightVariance::WeightVariance(const VarianceComponents& components,
                               std::span<const FollowUpPattern> patterns, double most_correlation)
    : blocks_(patterns.size()), two_groups_(components.within.size() == 2) {
  Two progressors{};
  double both_progress = 0;
  for (const FollowUpPattern& pattern : patterns) {
    for (std::size_t g = 0; g < 2; ++g) progressors[g] += pattern.progresses[g] ? pattern.clusters : 0;
    both_progress += pattern.progresses[0] && pattern.progresses[1] ? pattern.clusters : 0;
  }
  const VarianceComponents::Between& between = components.between;
  for (std::size_t g = 0; g < components.within.size(); ++g) {
    const VarianceComponents::Within& within = components.within[g];
    varies_ = varies_ && within.suu > 1e-12;
    constant_ += within.svv / progressors[g];
    for (std::size_t p = 0; p < patterns.size(); ++p) {
      const FollowUpPattern& pattern = patterns[p];
      Block& block = blocks_[p];
      block.clusters = pattern.clusters;
      if (pattern.visits[g] > 0) block.a[g] = within.cuu + (within.suu - within.cuu) / pattern.visits[g];
      if (pattern.progresses[g]) block.b[g] -= within.cuv / progressors[g];
      if (pattern.progresses[1 - g]) block.b[g] += (g == 0 ? between.k12 : between.k21) / progressors[1 - g];
    }
  }
  if (!two_groups_) return;
  constant_ -= 2 * between.kvv * both_progress / (progressors[0] * progressors[1]);
  for (Block& block : blocks_) {
    const double limit = most_correlation * std::sqrt(block.a[0] * block.a[1]);
    block.c = std::clamp(between.kuu, -limit, limit);
  }
}

double WeightVariance::at(const PatternWeights& weights) const {
  double variance = constant_;
  for (std::size_t p = 0; p < blocks_.size(); ++p) {
    const auto& [a, b, c, clusters] = blocks_[p];
    const Two& w = weights[p];
    variance +=
        clusters * (w[0] * (a[0] * w[0] - 2 * b[0]) + w[1] * (a[1] * w[1] - 2 * b[1]) - 2 * c * w[0] * w[1]);
  }
  return variance;
}

WeightVariance::Two WeightVariance::Block::solve(const Two& multipliers) const {
  const Two pull{b[0] + multipliers[0], b[1] + multipliers[1]};
  if (a[0] > 0 && a[1] > 0) {
    const double first = a[1] * pull[0] + c * pull[1];
    const double second = c * pull[0] + a[0] * pull[1];
    const double determinant = a[0] * a[1] - c * c;
    if (first > 0 && second > 0) return {first / determinant, second / determinant};
  }
  // At most one member has weight: the one that lowers the variance more.
  const auto alone = [&](std::size_t g) { return a[g] > 0 && pull[g] > 0 ? pull[g] / a[g] : 0; };
  const Two weights{alone(0), alone(1)};
  return weights[0] * pull[0] >= weights[1] * pull[1] ? Two{weights[0], 0} : Two{0, weights[1]};
}

std::optional<WeightVariance::Two> WeightVariance::multipliers_by_active_set(int most_rounds) const {
  std::vector<std::array<bool, 2>> free(blocks_.size());
  for (std::size_t p = 0; p < blocks_.size(); ++p) free[p] = {blocks_[p].a[0] > 0, blocks_[p].a[1] > 0};
  for (int round = 0; round < most_rounds; ++round) {
    // The free weights are linear in the multipliers, so the two constraints are a symmetric 2 by 2 system.
    Two diagonal{0, two_groups_ ? 0.0 : 1.0};
    double off_diagonal = 0;
    Two right{1, 1};
    for (std::size_t p = 0; p < blocks_.size(); ++p) {
      const auto& [a, b, c, clusters] = blocks_[p];
      const bool both = free[p][0] && free[p][1];
      const double scale = both ? clusters / (a[0] * a[1] - c * c) : 0;
      off_diagonal += scale * c;
      for (std::size_t g = 0; g < 2; ++g) {
        if (!free[p][g]) continue;
        const double inverse = both ? scale * a[1 - g] : clusters / a[g];
        diagonal[g] += inverse;
        right[g] -= inverse * b[g] + scale * c * b[1 - g];
      }
    }
    if (diagonal[0] == 0 || diagonal[1] == 0) break;
    const double determinant = diagonal[0] * diagonal[1] - off_diagonal * off_diagonal;
    const Two multipliers{(diagonal[1] * right[0] - off_diagonal * right[1]) / determinant,
                          (diagonal[0] * right[1] - off_diagonal * right[0]) / determinant};
    bool settled = true;
    for (std::size_t p = 0; p < blocks_.size(); ++p) {
      const Two weights = blocks_[p].solve(multipliers);
      const std::array positive{weights[0] > 0, weights[1] > 0};
      settled = settled && positive == free[p];
      free[p] = positive;
    }
    if (settled) return multipliers;
  }
  return std::nullopt;
}

WeightVariance::Two WeightVariance::multipliers_by_bisection() const {
  const auto total = [&](std::size_t g, const Two& multipliers) {
    double sum = 0;
    for (const Block& block : blocks_) sum += block.clusters * block.solve(multipliers)[g];
    return sum;
  };
  const auto given_second = [&](double second) {
    return Two{where_one([&](double first) { return total(0, {first, second}); }), second};
  };
  return given_second(two_groups_ ? where_one([&](double second) { return total(1, given_second(second)); })
                                  : 0);
}

std::optional<PatternWeights> WeightVariance::minimiser(int most_rounds) const {
  if (!varies_) return std::nullopt;
  const std::optional<Two> found = multipliers_by_active_set(most_rounds);
  const Two multipliers = found ? *found : multipliers_by_bisection();
  PatternWeights weights(blocks_.size());
  std::ranges::transform(blocks_, weights.begin(),
                         [&](const Block& block) { return block.solve(multipliers); });
  return weights;
}

}  // namespace rocsmith
