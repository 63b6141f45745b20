#include "core/rounding.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace rocsmith {
namespace {

constexpr int all_digits = std::numeric_limits<double>::max_digits10;

}  // namespace

double to_digits(double number, int digits) {
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.begin(), text.end(), number, std::chars_format::scientific, digits - 1).ptr;
  std::from_chars(text.data(), end, number);
  return number;
}

double coarsely(double number, double span) {
  // Without the nudge, 0.125 and 1.25e-5 could round in opposite directions, and units would matter.
  constexpr double nudge = 1 + 1e-12;
  const auto exponent = [](double x) {
    return static_cast<int>(std::floor(std::log10(std::abs(x) * nudge)));
  };
  const int finer = number != 0 && span > 0 ? exponent(number) - exponent(span) : 0;
  if (finer > 8) return number;  // The nudge would be felt.
  return to_digits(number * nudge, 2 + std::max(finer, 0));
}

int digits_to_divide(double threshold, Values values, int least) {
  for (int digits = least; digits < all_digits; ++digits) {
    const double shown = to_digits(threshold, digits);
    const double low = std::min(shown, threshold);
    const double high = std::max(shown, threshold);
    if (low == high || std::ranges::none_of(values, [&](double x) { return x >= low && x <= high; }))
      return digits;
  }
  return all_digits;
}

}  // namespace rocsmith
