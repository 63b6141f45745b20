#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "io/cell_text.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// Appends the digits that the eight bytes at `at` start with to `number`, and returns how many they were.
inline unsigned append_digits(const char*& at, std::uint64_t& number, std::uint64_t& scale) {
  static constexpr std::array<std::uint32_t, 9> powers{1,       10,        100,        1000,       10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};
  std::uint64_t digits = 0;
  std::memcpy(&digits, at, sizeof digits);
  digits ^= 0x3030303030303030U;
  const unsigned count =
      std::countr_zero((digits | (digits + 0x0606060606060606U)) & 0xF0F0F0F0F0F0F0F0U) / 8;
  digits = digits << (32 - 4 * count) << (32 - 4 * count);
  // Neighbours are joined into twos, fours and then eight.
  digits = (digits * 10 + (digits >> 8U)) & 0x00FF00FF00FF00FFU;
  digits = (digits * 100 + (digits >> 16U)) & 0x0000FFFF0000FFFFU;
  digits = (digits * 10'000 + (digits >> 32U)) & 0xFFFFFFFFU;
  number = number * powers[count] + digits;
  scale *= powers[count];
  at += count;
  return count;
}

/// The usual measurement: a few digits, the mark, and up to 15 more. Returns null for anything else.
/// fast_float mispredicts where the decimals end in about every other cell, which leaves it slower than
/// fread. The result is the same: both the digits and the power of ten are exact, and the division rounds
/// once.
inline const char* scan_short_decimal(const char* first, const char* last, char point, double& size) {
  constexpr std::ptrdiff_t most_whole_digits = 7;
  constexpr std::ptrdiff_t longest = 19;
  constexpr std::uint64_t largest_exact = std::uint64_t{1} << 53U;
  if constexpr (std::endian::native == std::endian::big) return nullptr;
  if (last - first <= most_whole_digits + 17) return nullptr;
  const char* at = first;
  std::uint64_t number = 0;
  std::uint64_t scale = 1;
  for (; is_digit(*at) && at < first + most_whole_digits; ++at) number = 10 * number + (*at - '0');
  if (at == first || *at++ != point || is_digit(point)) return nullptr;
  const bool has_more = append_digits(at, number, scale) == 8;
  if (has_more && append_digits(at, number, scale) == 8) return nullptr;
  if (at - first > longest || number > largest_exact || *at == 'e' || *at == 'E') return nullptr;
  size = static_cast<double>(static_cast<std::int64_t>(number)) /
         static_cast<double>(static_cast<std::int64_t>(scale));
  return at;
}

/// Reads the number that starts at `first`, and returns its end; or null if there is none that a marker could
/// have. With an unknown mark it stops at any mark.
[[gnu::flatten, gnu::always_inline]] inline const char* scan_number(const char* first, const char* last,
                                                                    DecimalMark mark, double& value) {
  // A digit is always taken as a digit, so naming one as the mark leaves fast_float without any.
  const char point = mark == DecimalMark::unknown ? '0' : static_cast<char>(mark);
  // Signs come in no order, so taking them here without a branch saves a quarter of the time.
  const auto negative = static_cast<std::uint64_t>(first != last && *first == '-');
  double size = 0;
  const char* end = scan_short_decimal(first + negative, last, point, size);
  if (end == nullptr) {
    const auto result = fast_float::from_chars_advanced(
        first + negative, last, size, fast_float::parse_options(fast_float::chars_format::general, point));
    if (result.ec != std::errc() || std::signbit(size) || !(size <= largest_marker_value)) return nullptr;
    end = result.ptr;
  }
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | negative << 63U);
  return end;
}

}  // namespace rocsmith
