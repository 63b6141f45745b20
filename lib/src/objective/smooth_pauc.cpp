#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "kernels/order.hpp"
#include "kernels/pair_sum.hpp"
#include "kernels/sigmoid.hpp"
#include "objective/built_in.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

/// How much of each control lies above one end of the range, and how fast that changes with its score.
struct RangeEnd {
  RangeEnd(const ClassScores& controls, double threshold)
      : above(controls.size()),
        slopes(controls.size()),
        slope_sum(kernels::sigmoid_sums(controls.values, controls.weights, threshold, above, slopes).slope) {}

  /// A control that rises through this end gains membership, and pushes the others out by moving the end.
  void add_derivatives(Values beaten_by, double sign, MutableValues derivatives) const {
    if (slope_sum == 0) return;
    const double displaced = as_vector(slopes).dot(as_vector(beaten_by)) / slope_sum;
    for (std::size_t k = 0; k < slopes.size(); ++k)
      derivatives[k] += sign * slopes[k] * (beaten_by[k] - displaced);
  }

  std::vector<double> above;
  std::vector<double> slopes;
  double slope_sum;
};

/// The controls that are not negligibly far below the range's outer end.
struct Members {
  Members(const ClassScores& controls, double outer_threshold) {
    constexpr double reach = 32;
    // Beyond 2^53 the reach is lost in rounding, and the control at the end must still count.
    const double floor = std::nextafter(outer_threshold - reach, -HUGE_VAL);
    const std::size_t count = kernels::count_above(controls.values, floor);
    rows.resize(count + 1);
    for (std::size_t j = 0, k = 0; k < count; ++j) {
      rows[k] = static_cast<Index>(j);
      k += controls.values[j] > floor ? 1 : 0;
    }
    rows.pop_back();
    values = gather(controls.values, rows);
    weights = gather(controls.weights, rows);
  }

  std::vector<Index> rows;
  std::vector<double> values;
  std::vector<double> weights;
};

/// The smooth AUC's pair sum, with each control weighted by how far it lies inside the range.
class SmoothPauc final : public SmoothObjective {
 public:
  SmoothPauc(double from, double to) : from_(from), to_(to) {}

  [[nodiscard]] double evaluate(const Scores& scores, PerScore derivatives) const override {
    const double controls = scores.controls.mass();
    const double outer_threshold = to_ < 1 ? smooth_threshold(scores.controls, to_ * controls) : -HUGE_VAL;
    const Members members(scores.controls, outer_threshold);
    const RangeEnd outer({members.values, members.weights}, outer_threshold);
    std::optional<RangeEnd> inner;
    std::vector<double> inside = outer.above;
    if (from_ > 0) {
      inner.emplace(ClassScores{members.values, members.weights},
                    smooth_threshold(scores.controls, from_ * controls));
      std::ranges::transform(inside, inner->above, inside.begin(), std::minus<>());
    }

    std::vector<double> by_score(derivatives.wanted() ? inside.size() : 0);
    std::vector<double> beaten_by(by_score.size());
    const double sum =
        kernels::sigmoid_pair_sum({scores.cases.values, scores.cases.weights, derivatives.cases},
                                  {members.values, inside, by_score}, beaten_by);
    const double pairs = scores.cases.mass() * controls;
    if (derivatives.wanted()) {
      outer.add_derivatives(beaten_by, 1, by_score);
      if (inner) inner->add_derivatives(beaten_by, -1, by_score);
      scale(derivatives.cases, 1 / pairs);
      std::ranges::fill(derivatives.controls, 0.0);
      for (std::size_t k = 0; k < by_score.size(); ++k)
        derivatives.controls[members.rows[k]] = by_score[k] / pairs;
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
