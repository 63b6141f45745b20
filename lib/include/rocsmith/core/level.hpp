#pragma once

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

inline constexpr double default_level = 0.95;

/// Of a confidence interval. Below a half it is surely a significance level, given by mistake.
inline void check_level(double level) {
  if (!(level >= 0.5 && level < 1))
    throw InputError("--level must be at least 0.5 and below 1: write 95% as 0.95");
}

}  // namespace rocsmith
