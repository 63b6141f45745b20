#pragma once

#include <optional>
#include <string>

namespace rocsmith {

/// An estimate with whatever is known of its uncertainty. `reason` says why a part is absent, or how it was
/// made if not in the usual way.
struct Figure {
  std::optional<double> estimate = {};
  std::optional<double> se = {};
  std::optional<double> lower = {};
  std::optional<double> upper = {};
  std::optional<double> p = {};
  std::string reason = {};

  static Figure unknown(std::string why) { return {.reason = std::move(why)}; }
};

}  // namespace rocsmith
