#pragma once

#include "rocsmith/objective/objective.hpp"

namespace rocsmith {

/// The c at which the sum of weight * s(score - c) equals `mass`, which lies strictly inside the class's own.
double smooth_threshold(const ClassScores& scores, double mass);

inline void scale(MutableValues values, double factor) {
  for (double& value : values) value *= factor;
}

inline void scale(PerScore values, double factor) {
  scale(values.cases, factor);
  scale(values.controls, factor);
}

}  // namespace rocsmith
