#include "objective/built_in.hpp"
#include "roc/window_credit.hpp"

namespace rocsmith {
namespace {

class Empirical final : public RankObjective {
 public:
  explicit Empirical(const RocWindow& window) : window_(window) {}

  [[nodiscard]] double value(const Scores& scores) const override { return measure_in(window_, scores); }

  [[nodiscard]] double value_of_placements(std::span<const Placement> placements,
                                           double controls) const override {
    const WindowCredit credit(window_, controls);
    double sum = 0;
    double cases = 0;
    for (const Placement& place : placements) {
      sum += place.weight * credit(place.controls_above, place.controls_tied);
      cases += place.weight;
    }
    return sum / (cases * credit.unit());
  }

  [[nodiscard]] std::optional<RocWindow> window() const override { return window_; }

  [[nodiscard]] std::unique_ptr<SmoothObjective> guide(const Scores& /*scores*/) const override {
    return window_.is_whole() ? make_binned_auc() : make_smooth(window_);
  }

 private:
  RocWindow window_;
};

}  // namespace

std::unique_ptr<RankObjective> make_empirical(const RocWindow& window) {
  return std::make_unique<Empirical>(window);
}

}  // namespace rocsmith
