#pragma once

#include "rocsmith/validate/cross_validation.hpp"

// Resampling the held-out scores treats each fold's fit as fixed, which it is not: every subject is scored by
// one fit and shapes all the others. The missing variance is nil for a fit that hardly depends on its
// training rows, and at least as large again as the resampled variance for one that follows noise. How much
// the folds' fits disagree says where between those a method lies.
namespace rocsmith {

/// For each fit, a column with some rows' centred placements in the other class.
Matrix refit_placements(const Sample& sample, const std::vector<Trained>& fits);

/// What the resampled variance is multiplied by. For a difference of two methods, pass the difference of
/// their placements.
double refitting_factor(const Matrix& placements);

}  // namespace rocsmith
