#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cmath>

#include "io/cells/cell_text.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// Reads the number that starts at `first`, and returns its end; or null if there is none that a marker could
/// have. With an unknown mark it stops at any mark.
[[gnu::flatten, gnu::always_inline]] inline const char* scan_number(const char* first, const char* last,
                                                                    DecimalMark mark, double& value) {
  // A digit is always taken as a digit, so naming one as the mark leaves fast_float without any.
  const char point = mark == DecimalMark::unknown ? '0' : static_cast<char>(mark);
  // Signs come in no order, so taking them here without a branch saves a quarter of the time.
  const auto negative = static_cast<std::uint64_t>(first != last && *first == '-');
  double size = 0;
  const auto [end, error] = fast_float::from_chars_advanced(
      first + negative, last, size, fast_float::parse_options(fast_float::chars_format::general, point));
  if (error != std::errc() || std::signbit(size) || !(size <= largest_marker_value)) return nullptr;
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | negative << 63U);
  return end;
}

}  // namespace rocsmith
