#pragma once

#include <fmt/format.h>

#include <string_view>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

/// Refuses an option's value with the rule that it breaks.
inline void require(bool holds, std::string_view rule, double given) {
  if (!holds) throw InputError(fmt::format("{}, but it is {}", rule, given));
}

}  // namespace rocsmith
