#include "rocsmith/roc/cutoff.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/order.hpp"

namespace rocsmith {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// One class's scores, handed out from the highest down.
class Descending {
 public:
  explicit Descending(const ClassScores& scores)
      : values_(scores.size() + 1, -infinity), top_(scores.size()) {
    if (scores.weights.empty()) {
      std::ranges::copy(scores.values, values_.begin() + 1);
      kernels::sort_ascending(std::span(values_).subspan(1));
      return;
    }
    std::vector<std::uint32_t> order;
    kernels::order_ascending(scores.values, order);
    weights_.resize(values_.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      values_[i + 1] = scores.values[order[i]];
      weights_[i + 1] = scores.weights[order[i]];
    }
  }

  [[nodiscard]] double top() const { return values_[top_]; }

  double take_equal(double score) {
    double mass = 0;
    for (; values_[top_] == score; --top_) mass += weight_at(weights_, top_);
    return mass;
  }

 private:
  std::vector<double> values_;  // Ascending, after one sentinel.
  std::vector<double> weights_;
  std::size_t top_;
};

}  // namespace

RocCurve::RocCurve(const Scores& scores) {
  Descending cases(scores.cases);
  Descending controls(scores.controls);
  points_.reserve(scores.cases.size() + scores.controls.size() + 1);
  for (Point point{infinity, 0, 0};;) {
    points_.push_back(point);
    point.score = std::max(cases.top(), controls.top());
    if (!(point.score > -infinity)) break;
    point.true_positives += cases.take_equal(point.score);
    point.false_positives += controls.take_equal(point.score);
  }
}

double RocCurve::pairs_between(double from, double to) const {
  double pairs = 0;
  for (std::size_t i = 1; i < points_.size() && points_[i - 1].false_positives < to; ++i) {
    const Point& before = points_[i - 1];
    const Point& after = points_[i];
    const double left = std::max(from, before.false_positives);
    const double right = std::min(to, after.false_positives);
    if (right <= left) continue;
    const double along =
        ((left + right) / 2 - before.false_positives) / (after.false_positives - before.false_positives);
    pairs +=
        (right - left) * (before.true_positives + along * (after.true_positives - before.true_positives));
  }
  return pairs;
}

std::size_t RocCurve::point_at_fpf(double fpf) const {
  return std::ranges::upper_bound(points_, with_slack(fpf * controls()), {}, &Point::false_positives) -
         points_.begin() - 1;
}

std::size_t RocCurve::point_at_sensitivity(double sensitivity) const {
  const double needed = cases() - with_slack((1 - sensitivity) * cases());
  return std::ranges::lower_bound(points_, needed, {}, &Point::true_positives) - points_.begin();
}

double RocCurve::youden_at(std::size_t point) const {
  const Point& at = points_[point];
  return (at.true_positives * controls() - at.false_positives * cases()) / (cases() * controls());
}

double RocCurve::threshold_at(std::size_t point) const {
  // Past either end there is no second score; half the mean gap stands in.
  const double highest = points_[1].score;
  const double lowest = points_.back().score;
  const double margin = highest > lowest ? (highest - lowest) / static_cast<double>(2 * (points_.size() - 2))
                                         : std::max(1.0, std::abs(highest)) / 2;
  if (point == 0) return highest + margin;
  const double above = points_[point].score;
  if (point + 1 == points_.size()) return std::min(above - margin, std::nextafter(above, -infinity));
  const double below = points_[point + 1].score;
  const double middle = std::midpoint(below, above);
  return middle < above ? middle : below;
}

}  // namespace rocsmith
