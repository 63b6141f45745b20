#pragma once

#include "rocsmith/model/model.hpp"

namespace rocsmith {

/// Any decimal of this many significant digits survives a double.
inline constexpr int most_rounded_digits = 15;

/// With the coefficients, the intercept, the threshold and any risk at `digits` significant digits. The
/// markers' rules, limits and curves stay as they are.
Model rounded(Model model, int digits);

/// For Model::calls_changed_by_rounding. `scores` are the model's own for the sample.
std::vector<std::uint64_t> count_changed_calls(const Model& model, const Sample& sample,
                                               const Vector& scores);

}  // namespace rocsmith
