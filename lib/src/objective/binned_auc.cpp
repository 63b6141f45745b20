#include <array>
#include <cmath>

#include "kernels/order.hpp"
#include "objective/built_in.hpp"

namespace rocsmith {
namespace {

/// With bins of this width, a pair is blurred as much as by the logistic sigmoid.
constexpr double bin_width = 2.4;
/// Past this many bins for each score, sorting costs less than the empty bins do.
constexpr double most_bins_per_score = 4;

/// Each score is spread over three bins by a quadratic B-spline, and so moves between them smoothly.
struct Spread {
  std::uint32_t first_bin;
  /// From 0 to 1.
  double along;

  [[nodiscard]] std::array<double, 3> shares() const {
    const double low = (1 - along) * (1 - along) / 2;
    const double high = along * along / 2;
    return {low, 1 - low - high, high};
  }
};

/// Returns the number of bins. Runs of empty ones may be left out.
std::size_t spread_out(Values scores, std::vector<Spread>& spreads) {
  const auto [least, greatest] = kernels::extent(scores);
  if ((greatest - least) / bin_width < most_bins_per_score * static_cast<double>(scores.size())) {
    const double origin = std::floor(least / bin_width) - 1;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double place = scores[i] * (1 / bin_width) - origin;
      const auto bin = static_cast<std::int32_t>(std::clamp(place, 0.0, (greatest - least) / bin_width + 3));
      spreads[i] = {static_cast<std::uint32_t>(bin), place - bin};
    }
    return static_cast<std::size_t>((greatest - least) / bin_width) + 8;
  }
  std::vector<std::uint32_t> order;
  kernels::order_ascending(scores, order);
  std::uint32_t bin = 0;
  std::int64_t before = 0;
  for (const std::uint32_t i : order) {
    const double place = std::clamp(scores[i] * (1 / bin_width), -0x1p60, 0x1p60);
    auto whole = static_cast<std::int64_t>(place);
    whole -= static_cast<std::int64_t>(place < static_cast<double>(whole));
    bin += static_cast<std::uint32_t>(std::clamp<std::int64_t>(whole - before, 0, 3));
    before = whole;
    spreads[i] = {bin, place - static_cast<double>(whole)};
  }
  return bin + 3;
}

class BinnedAuc final : public SmoothObjective {
 public:
  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    const std::size_t cases = scores.cases.size();
    std::vector<double> all(scores.cases.values.begin(), scores.cases.values.end());
    all.insert(all.end(), scores.controls.values.begin(), scores.controls.values.end());
    std::vector<Spread> spreads(all.size());
    // For each bin, the cases' mass and the controls'.
    std::vector<std::array<double, 2>> masses(spread_out(all, spreads));
    const std::array classes{scores.cases, scores.controls};
    for (const std::size_t side : {0, 1}) {
      for (std::size_t i = 0; i < classes[side].size(); ++i) {
        const Spread& spread = spreads[side * cases + i];
        const std::array shares = spread.shares();
        for (std::size_t k = 0; k < 3; ++k)
          masses[spread.first_bin + k][side] += weight_at(classes[side].weights, i) * shares[k];
      }
    }
    double sum = 0;
    double below = 0;
    for (const auto& [of_cases, of_controls] : masses) {
      sum += of_cases * (below + of_controls / 2);
      below += of_controls;
    }
    const double pairs = scores.cases.mass() * below;
    for (std::size_t side = 0; side < 2 && derivatives.wanted(); ++side) {
      const MutableValues slopes = side == 0 ? derivatives.cases : derivatives.controls;
      const double unit = (side == 0 ? 0.5 : -0.5) / (bin_width * pairs);
      for (std::size_t i = 0; i < slopes.size(); ++i) {
        const auto [bin, along] = spreads[side * cases + i];
        const double passed = (1 - along) * masses[bin][1 - side] + masses[bin + 1][1 - side] +
                              along * masses[bin + 2][1 - side];
        slopes[i] = unit * weight_at(classes[side].weights, i) * passed;
      }
    }
    return sum / pairs;
  }
};

}  // namespace

std::unique_ptr<SmoothObjective> make_binned_auc() { return std::make_unique<BinnedAuc>(); }

}  // namespace rocsmith
