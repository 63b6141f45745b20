#pragma once

#include "kernels/pair_sum.hpp"

// Three ways to the same pair sum. sigmoid_pair_sum takes whichever is quickest for the scores at hand.
namespace rocsmith::kernels {

/// Beyond this distance the sigmoid is within 1e-12 of 0 or 1.
inline constexpr double sigmoid_reach = 28;

struct Span {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// Every pair. All the scores must lie within 300 of each other.
double direct_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight);

/// The pairs within reach of each other. Both sides must be in ascending order.
double banded_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight);

/// Polynomials between boxes, in time linear in the scores however dense they are.
double boxed_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight);

std::size_t pairs_per_vector();

}  // namespace rocsmith::kernels
