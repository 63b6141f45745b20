#include "kernels/pair_sum.hpp"
#include "objective/built_in.hpp"

namespace rocsmith {
namespace {

class SmoothAuc final : public SmoothObjective {
 public:
  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    const double sum =
        kernels::sigmoid_pair_sum({scores.cases.values, scores.cases.weights, derivatives.cases},
                                  {scores.controls.values, scores.controls.weights, derivatives.controls});
    const double pairs = scores.cases.mass() * scores.controls.mass();
    scale(derivatives, 1 / pairs);
    return sum / pairs;
  }
};

}  // namespace

std::unique_ptr<SmoothObjective> make_smooth_auc() { return std::make_unique<SmoothAuc>(); }

}  // namespace rocsmith
