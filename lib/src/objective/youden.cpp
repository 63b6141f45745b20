#include <algorithm>

#include "kernels/order.hpp"
#include "objective/built_in.hpp"
#include "roc/measures.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

class Youden final : public RankObjective {
 public:
  [[nodiscard]] double value(const Scores& scores) const override { return youden_index(scores); }

  [[nodiscard]] double value_of_placements(std::span<const Placement> placements,
                                           double controls) const override {
    std::vector<double> false_positives(placements.size());
    double cases = 0;
    for (std::size_t i = 0; i < placements.size(); ++i) {
      false_positives[i] = placements[i].controls_above + placements[i].controls_tied;
      cases += placements[i].weight;
    }
    std::vector<std::uint32_t> order;
    kernels::order_ascending(false_positives, order);
    double true_positives = 0;
    double best = 0;
    for (const std::uint32_t i : order) {
      true_positives += placements[i].weight;
      best = std::max(best, true_positives * controls - false_positives[i] * cases);
    }
    return best / (cases * controls);
  }

  [[nodiscard]] std::unique_ptr<SmoothObjective> guide(const Scores& scores) const override {
    return make_smooth_tpf(1 - choose_cutoff(RocCurve(scores), {}).specificity);
  }
};

}  // namespace

std::unique_ptr<RankObjective> make_youden() { return std::make_unique<Youden>(); }

}  // namespace rocsmith
