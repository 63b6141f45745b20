#include <algorithm>
#include <vector>

#include "objective/smooth_parts.hpp"
#include "rocsmith/kernels/pair_sum.hpp"
#include "rocsmith/kernels/sigmoid.hpp"
#include "rocsmith/objective/built_in.hpp"

namespace rocsmith {
namespace {

/// How much of each control lies above one end of the range, and how fast that changes with its score.
struct RangeEnd {
  RangeEnd(const ClassScores& controls, double fpf) : above(controls.size()), slopes(controls.size()) {
    if (fpf >= 1) {
      for (std::size_t j = 0; j < above.size(); ++j) above[j] = weight_at(controls.weights, j);
    } else if (fpf > 0) {
      const double threshold = smooth_threshold(controls, fpf * controls.mass());
      slope_sum = kernels::sigmoid_sums(controls.values, controls.weights, threshold, above, slopes).slope;
    }
  }

  /// A control that rises through this end gains membership, and pushes the others out by moving the end.
  void add_derivatives(const std::vector<std::size_t>& members, Values beaten_by, double sign,
                       MutableValues derivatives) const {
    if (slope_sum == 0) return;
    double displaced = 0;
    for (std::size_t k = 0; k < members.size(); ++k)
      displaced += slopes[members[k]] * beaten_by[k] / slope_sum;
    for (std::size_t k = 0; k < members.size(); ++k) {
      derivatives[members[k]] += sign * slopes[members[k]] * (beaten_by[k] - displaced);
    }
  }

  std::vector<double> above;
  std::vector<double> slopes;
  double slope_sum = 0;
};

/// The smooth AUC's pair sum, with each control weighted by how far it lies inside the range.
class SmoothPauc final : public SmoothObjective {
 public:
  SmoothPauc(double from, double to) : from_(from), to_(to) {}

  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    const RangeEnd inner(scores.controls, from_);
    const RangeEnd outer(scores.controls, to_);
    std::vector<std::size_t> members;
    std::vector<double> values;
    std::vector<double> weights;
    const double negligible = 1e-14 * (to_ - from_);
    for (std::size_t j = 0; j < scores.controls.size(); ++j) {
      const double inside = outer.above[j] - inner.above[j];
      if (inside < negligible) continue;
      members.push_back(j);
      values.push_back(scores.controls.values[j]);
      weights.push_back(inside);
    }
    std::ranges::fill(derivatives.cases, 0.0);
    std::ranges::fill(derivatives.controls, 0.0);
    if (members.empty()) return 0;

    std::vector<double> by_score(derivatives.wanted() ? members.size() : 0);
    std::vector<double> beaten_by(by_score.size());
    const double sum =
        kernels::sigmoid_pair_sum({scores.cases.values, scores.cases.weights, derivatives.cases},
                                  {values, weights, by_score}, beaten_by);
    const double pairs = scores.cases.mass() * scores.controls.mass();
    if (derivatives.wanted()) {
      for (std::size_t k = 0; k < members.size(); ++k) derivatives.controls[members[k]] = by_score[k];
      outer.add_derivatives(members, beaten_by, 1, derivatives.controls);
      inner.add_derivatives(members, beaten_by, -1, derivatives.controls);
      scale(derivatives, 1 / pairs);
    }
    return sum / pairs;
  }

 private:
  double from_;
  double to_;
};

}  // namespace

std::unique_ptr<SmoothObjective> make_smooth_pauc(double from, double to) {
  return std::make_unique<SmoothPauc>(from, to);
}

}  // namespace rocsmith
