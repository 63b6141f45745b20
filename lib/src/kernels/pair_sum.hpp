#pragma once

#include "rocsmith/core/spans.hpp"

namespace rocsmith::kernels {

/// One side of a sum over pairs. Neither side may be without scores; an empty output is not written.
struct PairSide {
  Values scores;
  Values weights;
  /// The derivative of the sum by each score.
  MutableValues derivatives;
};

/// The sum over all pairs of weight_a * weight_b * s(a - b), with s the logistic sigmoid. Time and memory are
/// linear in the number of scores. `by_b_weight` receives the derivative of the sum by each weight of `b`.
double sigmoid_pair_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight = {});

}  // namespace rocsmith::kernels
