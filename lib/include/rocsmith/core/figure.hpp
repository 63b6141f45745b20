#pragma once

#include <optional>
#include <string>
#include <vector>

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

inline std::vector<Figure> plain_figures(const std::vector<double>& estimates) {
  std::vector<Figure> figures(estimates.size());
  for (std::size_t k = 0; k < figures.size(); ++k) figures[k].estimate = estimates[k];
  return figures;
}

}  // namespace rocsmith
