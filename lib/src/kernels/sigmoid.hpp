#pragma once

#include "rocsmith/core/spans.hpp"

// Sums of s(u) = 1 / (1 + exp(-u)) over weighted rows. An empty output is not written.
namespace rocsmith::kernels {

struct SigmoidSums {
  double value;
  double slope;
};

/// Sums weight * s(x - shift) and weight * s'(x - shift), and writes each row's terms.
SigmoidSums sigmoid_sums(Values x, Values weights, double shift, MutableValues values = {},
                         MutableValues slopes = {});

/// Sums weight * log s(sign * x). Writes each term's derivative, and its second derivative negated.
double log_sigmoid_sum(Values x, Values weights, double sign, MutableValues slopes = {},
                       MutableValues curvatures = {});

}  // namespace rocsmith::kernels
