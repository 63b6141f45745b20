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
  const Log* log = std::get_if<Log>(&form);
  return log != nullptr ? std::log(std::max(x, log->floor)) : x;
}

double Expression::inverse_of(double result) const { return is_log() ? std::exp(result) : result; }

std::string Expression::written(std::string_view x, const Notation& notation) const {
  const auto number = [&](double value) {
    return notation.digits > 0 ? fmt::format("{:.{}g}", value, notation.digits) : fmt::format("{}", value);
  };
  const Log* log = std::get_if<Log>(&form);
  if (log == nullptr) return std::string(x);
  return fmt::format(fmt::runtime(notation.log), fmt::arg("x", x), fmt::arg("floor", number(log->floor)));
}

}  // namespace rocsmith
