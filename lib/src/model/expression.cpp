#include "rocsmith/model/term.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rocsmith {

std::optional<double> Expression::floor() const {
  const Log* log = std::get_if<Log>(&form);
  return log != nullptr ? std::optional(log->floor) : std::nullopt;
}

double Expression::of(double x) const {
  if (const Curve* shape = curve()) {
    const std::vector<double>& knots = shape->knots;
    const std::size_t k = std::ranges::count_if(knots, [&](double knot) { return knot <= x; });
    if (k == 0 || k == knots.size()) return k == 0 ? shape->heights.front() : shape->heights.back();
    const double from = shape->scaled(knots[k - 1]);
    const double along = (shape->scaled(x) - from) / (shape->scaled(knots[k]) - from);
    return shape->heights[k - 1] + along * (shape->heights[k] - shape->heights[k - 1]);
  }
  if (clip) x = std::clamp(x, (*clip)[0], (*clip)[1]);
  const Log* log = std::get_if<Log>(&form);
  return log != nullptr ? std::log(std::max(x, log->floor)) : x;
}

std::string Expression::written(std::string_view x, const Notation& notation) const {
  using fmt::arg, fmt::format, fmt::runtime;
  const auto number = [&](double value) {
    return notation.digits > 0 ? format("{:.{}g}", value, notation.digits) : format("{}", value);
  };
  const auto scaled = [&](const std::string& text) {
    return is_log() ? format(runtime(notation.log), arg("x", text)) : text;
  };
  const auto between = [&](std::string_view value, double low, double high) {
    return scaled(
        format(runtime(notation.clip), arg("x", value), arg("low", number(low)), arg("high", number(high))));
  };
  if (clip) return between(x, (*clip)[0], (*clip)[1]);
  if (const auto least = floor())
    return scaled(format(runtime(notation.at_least), arg("x", x), arg("low", number(*least))));
  const Curve* shape = curve();
  if (shape == nullptr) return std::string(x);

  // The first height, and a ramp for each gap between knots.
  std::string sum = number(shape->heights[0]);
  for (std::size_t k = 1; k < shape->knots.size(); ++k) {
    const double from = shape->scaled(shape->knots[k - 1]);
    const double slope =
        (shape->heights[k] - shape->heights[k - 1]) / (shape->scaled(shape->knots[k]) - from);
    sum +=
        format(" + {} * ({} - {})", number(slope),
               between(notation.let.empty() ? x : "x", shape->knots[k - 1], shape->knots[k]), number(from));
  }
  return notation.let.empty() ? "(" + sum + ")"
                              : format(runtime(notation.let), arg("x", x), arg("body", sum));
}

}  // namespace rocsmith
