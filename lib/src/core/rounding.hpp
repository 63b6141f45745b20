#pragma once

#include "rocsmith/core/spans.hpp"

namespace rocsmith {

/// The double that a reader of that many significant digits gets.
double to_digits(double number, int digits);

/// To two significant digits, or to the second digit of `span` if that is finer. A number that comes from one
/// subject's value no longer gives that value away.
double coarsely(double number, double span = 0);

/// The fewest significant digits, from `least` up, at which `threshold` still divides `values` as it does.
int digits_to_divide(double threshold, Values values, int least = 6);

}  // namespace rocsmith
