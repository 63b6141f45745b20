#include <algorithm>
#include <cmath>

#include "kernels/sigmoid.hpp"
#include "objective/built_in.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

class SmoothTpf final : public SmoothObjective {
 public:
  explicit SmoothTpf(double fpf) : fpf_(fpf) {}

  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    // With k false positives allowed, a mass of k + 1/2 makes the threshold tend to the (k + 1)-th highest
    // control, as the empirical TPF's is. A whole number would leave it anywhere in a gap.
    const double controls = scores.controls.mass();
    const double mass =
        std::min(std::floor(with_slack(fpf_ * controls)) + 0.5, controls - 0.5 * std::min(1.0, controls));
    const double threshold = smooth_threshold(scores.controls, mass);
    const auto above =
        kernels::sigmoid_sums(scores.cases.values, scores.cases.weights, threshold, {}, derivatives.cases);
    const double cases = scores.cases.mass();
    if (derivatives.wanted()) {
      // A control moves the threshold in proportion to its slope there.
      const double slope = kernels::sigmoid_sums(scores.controls.values, scores.controls.weights, threshold,
                                                 {}, derivatives.controls)
                               .slope;
      scale(derivatives.cases, 1 / cases);
      scale(derivatives.controls, slope > 0 ? -above.slope / (slope * cases) : 0);
    }
    return above.value / cases;
  }

 private:
  double fpf_;
};

}  // namespace

std::unique_ptr<SmoothObjective> make_smooth_tpf(double fpf) { return std::make_unique<SmoothTpf>(fpf); }

}  // namespace rocsmith
