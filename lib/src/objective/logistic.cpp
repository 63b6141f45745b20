#include "kernels/sigmoid.hpp"
#include "objective/built_in.hpp"

namespace rocsmith {
namespace {

class Logistic final : public SmoothObjective {
 public:
  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    const double sum =
        kernels::log_sigmoid_sum(scores.cases.values, scores.cases.weights, 1, derivatives.cases) +
        kernels::log_sigmoid_sum(scores.controls.values, scores.controls.weights, -1, derivatives.controls);
    const double subjects = scores.cases.mass() + scores.controls.mass();
    scale(derivatives, 1 / subjects);
    return sum / subjects;
  }
};

}  // namespace

std::unique_ptr<SmoothObjective> make_logistic() { return std::make_unique<Logistic>(); }

}  // namespace rocsmith
