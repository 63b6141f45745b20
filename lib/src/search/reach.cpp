#include "search/reach.hpp"

#include <bit>

#include "search/searches.hpp"

namespace rocsmith {
namespace {

constexpr Index most_pairs_for_bits = 1'000'000;
/// How often a cone is halved, for each direction in which it extends: before its weights are worth trying,
/// and at most.
constexpr std::size_t halvings_before_trying = 3;
constexpr std::size_t most_halvings = 9;

template <class Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace

ReachTest::ReachTest(const Design& design, const RankObjective& objective, std::span<const TrainingRows> sets,
                     int most_cones)
    : most_cones_(most_cones) {
  const bool by_pairs = objective.window() && design.weights().empty() &&
                        design.cases() * (design.rows() - design.cases()) <= most_pairs_for_bits;
  cones_ = (by_pairs ? bound_by_pairs : bound_by_ranges)(design, objective, sets);
}

const std::vector<Reach>& ReachTest::of(std::span<const Index> panel, Values bars) {
  size_ = panel.size();
  reaches_.assign(bars.size(), {.bound = size_ > largest_panel ? HUGE_VAL : -HUGE_VAL});
  if (size_ > largest_panel) return reaches_;
  bars_ = bars;
  cones_left_ = most_cones_;
  cones_->start(panel);
  for (std::size_t k = 0; k < 2 * size_; ++k)
    set_corner(k, (k % 2 == 0 ? 1 : -1) * Weights::Unit(std::ssize(panel), static_cast<Index>(k / 2)));
  // The design's markers rise with the disease, so the first signs are the likeliest.
  for (std::size_t signs = 0; signs < std::size_t{1} << size_; ++signs) {
    Cone cone;
    for (std::size_t k = 0; k < size_; ++k) cone.corners.at(k) = 2 * k + (signs >> k & 1U);
    cone.open = ~std::uint64_t{0} >> (most_sets - bars.size());
    assess(cone);
    explore(cone, 0);
  }
  return reaches_;
}

void ReachTest::set_corner(std::size_t corner, const Weights& weights) {
  if (corner >= corners_.size()) corners_.resize(corner + 1);
  corners_[corner] = weights;
  cones_->set_corner(corner, {weights.data(), size_});
}

void ReachTest::assess(Cone& cone) {
  --cones_left_;
  cones_->look_within(std::span(cone.corners).first(size_));
  cone.promise = 0;
  for_each_bit(std::exchange(cone.open, 0), [&](std::size_t set) {
    const double bound = cone.bounds[set] = cones_->value(set);
    if (bound < bars_[set]) return;
    cone.open |= std::uint64_t{1} << set;
    cone.promise += bound - std::max({bars_[set], reaches_[set].attained, 0.0});
  });
}

void ReachTest::try_weights(const Weights& weights, std::uint64_t sets) {
  cones_->look_at({weights.data(), size_});
  for_each_bit(sets, [&](std::size_t set) {
    reaches_[set].attained = std::max(reaches_[set].attained, cones_->value(set));
  });
}

void ReachTest::explore(Cone& cone, std::size_t depth) {
  const bool is_last = cones_left_ <= 0 || depth == most_halvings * (size_ - 1);
  for_each_bit(cone.open, [&](std::size_t set) {
    Reach& reach = reaches_[set];
    if (!is_last && cone.bounds[set] > std::max(reach.attained, reach.bound)) return;
    reach.bound = std::max(reach.bound, cone.bounds[set]);
    cone.open ^= std::uint64_t{1} << set;
  });
  if (cone.open == 0) return;

  std::array<std::size_t, 2> ends{};
  double longest = 0;
  for (std::size_t a = 0; a < size_; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double length = (corners_[cone.corners[a]] - corners_[cone.corners[b]]).squaredNorm();
      if (length <= longest) continue;
      longest = length;
      ends = {a, b};
    }
  }
  // Off centre, to miss the simple ratios at which many pairs of decimal values tie.
  const std::size_t middle = 2 * size_ + depth;
  set_corner(middle,
             (corners_[cone.corners[ends[0]]] + 1.0114 * corners_[cone.corners[ends[1]]]).normalized());
  if (depth >= halvings_before_trying * (size_ - 1)) try_weights(corners_[middle], cone.open);

  Cone other = cone;
  cone.corners[ends[0]] = other.corners[ends[1]] = middle;
  assess(cone);
  assess(other);
  const bool other_first = other.promise > cone.promise;
  explore(other_first ? other : cone, depth + 1);
  explore(other_first ? cone : other, depth + 1);
}

bool may_reach(const Design& design, const RankObjective& objective, double value,
               const Execution& execution) {
  if (value <= 0 || design.markers() < 2 || design.markers() > most_markers_for_proof) return true;
  if (design.markers() > 2 && !proof_is_quick(design, objective)) return true;
  if (subsets_can_win(objective)) {
    for (Index j = 0; j < design.markers(); ++j) {
      const Vector negated = -design.values().col(j);
      for (const Values scores : {column(design.values(), j), view(negated)}) {
        if (objective.value(design.by_class(scores)) >= value) return true;
      }
    }
  }
  const Solution found =
      search_subsets(design, objective, {.weights = {}, .value = value}, quick_proof_budget, execution);
  return found.weights.size() > 0 || found.stop != Stop::proven;
}

}  // namespace rocsmith
