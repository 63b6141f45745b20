#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rocsmith {

/// An estimate with whatever is known of its uncertainty. `reason` says why a part is absent, or how it was
/// made if not in the usual way.
struct Estimate {
  std::optional<double> estimate = {};
  std::optional<double> se = {};
  std::optional<double> lower = {};
  std::optional<double> upper = {};
  std::optional<double> p = {};
  std::string reason = {};

  static Estimate unknown(std::string why) { return {.reason = std::move(why)}; }
};

inline std::vector<Estimate> point_estimates(const std::vector<double>& estimates) {
  std::vector<Estimate> figures(estimates.size());
  for (std::size_t k = 0; k < figures.size(); ++k) figures[k].estimate = estimates[k];
  return figures;
}

}  // namespace rocsmith
