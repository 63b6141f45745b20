#include "objective/built_in.hpp"

#include <cmath>
#include <vector>

#include "kernels/sigmoid.hpp"
#include "roc/measures.hpp"

namespace rocsmith {

double smooth_threshold(const ClassScores& scores, double mass) {
  // The root is within log(rows) of the empirical threshold, and rows far from both count as 0 or 1.
  constexpr double furthest_root = 25;
  constexpr double reach = 60;
  const double start = score_exceeding(scores, mass);
  const double wanted = mass - mass_above(scores, start + reach);
  const bool weighted = !scores.weights.empty();
  std::vector<double> near(scores.size());
  std::vector<double> weights(scores.weights.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    near[count] = scores.values[i] - start;
    if (weighted) weights[count] = scores.weights[i];
    count += static_cast<std::size_t>(scores.values[i] >= start - reach) &
             static_cast<std::size_t>(scores.values[i] <= start + reach);
  }
  near.resize(count);

  double low = -furthest_root;
  double high = furthest_root;
  double root = 0;
  for (int round = 0; round < 60; ++round) {
    const auto [value, slope] = kernels::sigmoid_sums(near, weights, root);
    const double excess = value - wanted;
    if (std::abs(excess) <= 1e-15 * mass) break;
    (excess > 0 ? low : high) = root;
    const double next = root + excess / slope;
    const bool inside = next >= low && next <= high;
    const double step = (inside ? next : (low + high) / 2) - root;
    root += step;
    if (inside && std::abs(step) < 1e-5) break;  // Newton's error is now the square of that.
  }
  return start + root;
}

}  // namespace rocsmith
