#pragma once

#include <fast_float/fast_float.h>

#include <cmath>

#include "io/cell_text.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// Reads the number that starts at `first`, and returns its end; or null if there is none that a marker could
/// have. With an unknown mark it stops at any mark.
[[gnu::flatten]] inline const char* scan_number(const char* first, const char* last, DecimalMark mark,
                                                double& value) {
  // A digit is always taken as a digit, so naming one as the mark leaves fast_float without any.
  const char point = mark == DecimalMark::unknown ? '0' : static_cast<char>(mark);
  const auto [end, error] = fast_float::from_chars_advanced(
      first, last, value, fast_float::parse_options(fast_float::chars_format::general, point));
  return error == std::errc() && std::abs(value) <= largest_marker_value ? end : nullptr;
}

}  // namespace rocsmith
