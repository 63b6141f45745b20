#include "objective/built_in.hpp"

namespace rocsmith {
namespace {

class Mirrored final : public SmoothObjective {
 public:
  explicit Mirrored(std::unique_ptr<SmoothObjective> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    const double value =
        inner_->evaluate(MirroredScores(scores).view(), {derivatives.controls, derivatives.cases});
    for (const MutableValues side : {derivatives.cases, derivatives.controls}) {
      for (double& derivative : side) derivative = -derivative;
    }
    return value;
  }

 private:
  std::unique_ptr<SmoothObjective> inner_;
};

}  // namespace

std::unique_ptr<SmoothObjective> make_smooth(const RocWindow& window) {
  if (window.is_whole()) return make_smooth_auc();
  if (window.mirrored) return std::make_unique<Mirrored>(make_smooth({window.from, window.to}));
  return window.is_point() ? make_smooth_tpf(window.to) : make_smooth_pauc(window.from, window.to);
}

}  // namespace rocsmith
