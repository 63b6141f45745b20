#pragma once

#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith {

/// That all the estimates are zero. Estimates that repeat others cost no degree of freedom.
JointTest wald_test(const Vector& estimates, const Matrix& covariance);

}  // namespace rocsmith
