#include "rocsmith/roc/influence.hpp"

#include <cmath>

#include "roc/window_credit.hpp"
#include "rocsmith/kernels/products.hpp"

namespace rocsmith {
namespace {

using Members = std::vector<Ranking::Member>;

/// Writes each member's weight times its term's distance from the class's mean, over the class's weight.
/// Returns that mean.
template <class Term>
double write_centred(const Members& members, Values weights, double mass, Term term, Vector& of_row) {
  double sum = 0;
  for (std::size_t k = 0; k < members.size(); ++k) {
    const std::uint32_t row = members[k].row;
    of_row[row] = term(k);
    sum += weight_at(weights, row) * of_row[row];
  }
  const double mean = sum / mass;
  const Index first =
      std::ranges::min(members, {}, &Ranking::Member::row).row;  // A class's rows are consecutive.
  auto rows = of_row.segment(first, std::ssize(members)).array();
  rows = (rows - mean) / mass;
  if (!weights.empty()) rows *= as_vector(weights).segment(first, rows.size()).array();
  return mean;
}

class Curve {
 public:
  explicit Curve(const Ranking& ranking)
      : ranking_(ranking),
        cases_(running_weights(ranking.cases, ranking.weights)),
        controls_(running_weights(ranking.controls, ranking.weights)) {}

  [[nodiscard]] Influence area(const RocWindow& window) const {
    Influence result = of_cases(window);
    // A control takes area from the cases below it, but only from those inside the window.
    const double least = tpf_on_polygon(window.from);
    const double greatest = tpf_on_polygon(window.to);
    const auto cases_above = [&](std::size_t k) {
      const double top = cases_[ranking_.controls[k].others_above] / cases_.back();
      const double bottom = cases_[ranking_.controls[k].others_not_below] / cases_.back();
      if (top == bottom || window.is_whole())
        return window.is_whole() ? (top + bottom) / 2 : std::clamp(top, least, greatest);
      const double before = std::clamp(least, top, bottom);
      const double after = std::clamp(greatest, top, bottom);
      return ((before - top) * least + (after - before) * (before + after) / 2 +
              (bottom - after) * greatest) /
             (bottom - top);
    };
    write_centred(ranking_.controls, ranking_.weights, controls_.back(), cases_above, result.of_row);
    return result;
  }

  [[nodiscard]] Influence point(double fpf) const {
    // The slope is taken over the range in which the true FPF of the threshold is likely to lie.
    const double reach = 2 * std::sqrt(std::max(fpf * (1 - fpf), 1 / controls_.back()) / controls_.back());
    const double from = std::max(0.0, fpf - reach);
    const double to = std::min(1.0, fpf + reach);
    const double rise = tpf_on_polygon(to) - tpf_on_polygon(std::max(from, 1e-12));
    return at_threshold(fpf, rise / (to - from));
  }

  [[nodiscard]] Influence youden() const {
    double best = 0;
    double fpf = 0;
    for (std::size_t k = 0; k < ranking_.cases.size(); ++k) {
      const double here = controls_[ranking_.cases[k].others_not_below] / controls_.back();
      if (cases_[k + 1] / cases_.back() - here <= best) continue;
      best = cases_[k + 1] / cases_.back() - here;
      fpf = here;
    }
    Influence result = at_threshold(fpf, 1);
    result.estimate = best;
    return result;
  }

 private:
  [[nodiscard]] Influence of_cases(const RocWindow& window) const {
    const WindowCredit credit(window, controls_.back());
    const auto term = [&](std::size_t k) {
      const double above = controls_[ranking_.cases[k].others_above];
      return credit(above, controls_[ranking_.cases[k].others_not_below] - above);
    };
    Influence result{0, Vector::Zero(std::ssize(ranking_.cases) + std::ssize(ranking_.controls))};
    result.estimate =
        write_centred(ranking_.cases, ranking_.weights, cases_.back(), term, result.of_row) / credit.unit();
    result.of_row /= credit.unit();
    return result;
  }

  [[nodiscard]] Influence at_threshold(double fpf, double slope) const {
    Influence result = of_cases({fpf, fpf});
    // With no false positive allowed, it is the top control that sets the threshold.
    const double allowed = std::max(with_slack(fpf * controls_.back()), controls_[1]);
    write_centred(
        ranking_.controls, ranking_.weights, controls_.back(),
        [&](std::size_t k) { return controls_[k + 1] <= allowed ? -slope : 0; }, result.of_row);
    return result;
  }

  [[nodiscard]] double tpf_on_polygon(double fpf) const {
    if (fpf <= 0 || fpf >= 1) return fpf <= 0 ? 0 : 1;
    const double reached = fpf * controls_.back() * (1 - 1e-11);  // At a step of the curve, its foot.
    const std::size_t k = std::ranges::lower_bound(controls_, reached) - controls_.begin() - 1;
    const Ranking::Member& control = ranking_.controls[k];
    if (control.others_above == control.others_not_below) return cases_[control.others_above] / cases_.back();
    const Ranking::Member& tied = ranking_.cases[control.others_above];
    const double along = (reached - controls_[tied.others_above]) /
                         (controls_[tied.others_not_below] - controls_[tied.others_above]);
    return std::lerp(cases_[control.others_above], cases_[control.others_not_below], along) / cases_.back();
  }

  const Ranking& ranking_;
  std::vector<double> cases_;
  std::vector<double> controls_;
};

Matrix gram_of(const Eigen::Ref<const Matrix>& columns, Index first, Index rows) {
  Matrix gram(columns.cols(), columns.cols());
  kernels::weighted_gram(
      {columns.data() + first, static_cast<std::size_t>(rows), static_cast<std::size_t>(columns.cols()),
       static_cast<std::size_t>(columns.outerStride())},
      {}, {gram.data(), static_cast<std::size_t>(gram.size())});
  return gram;
}

double unbiased(std::size_t clusters) {
  return clusters > 1 ? static_cast<double>(clusters) / static_cast<double>(clusters - 1) : 0;
}

}  // namespace

Influence influence_on(Measure measure, const OperatingRange& range, const Ranking& ranking) {
  const auto window = window_of(measure, range);
  if (!window) return Curve(ranking).youden();
  const auto within = [&](const Curve& curve) {
    return window->is_point() ? curve.point(window->to) : curve.area(*window);
  };
  return window->mirrored ? within(Curve(ranking.mirrored())) : within(Curve(ranking));
}

Influence influence_on_accuracy(const Scores& scores, double threshold, bool of_cases) {
  const ClassScores& members = of_cases ? scores.cases : scores.controls;
  Influence result{0, Vector::Zero(static_cast<Index>(scores.cases.size() + scores.controls.size()))};
  auto rows =
      result.of_row
          .segment(of_cases ? 0 : static_cast<Index>(scores.cases.size()), static_cast<Index>(members.size()))
          .array();
  rows = ((as_vector(members.values).array() > threshold) == of_cases).cast<double>();
  const double mass = members.mass();
  result.estimate =
      (members.weights.empty() ? rows.sum() : (rows * as_vector(members.weights).array()).sum()) / mass;
  rows = (rows - result.estimate) / mass;
  if (!members.weights.empty()) rows *= as_vector(members.weights).array();
  return result;
}

Matrix covariance_of(const Eigen::Ref<const Matrix>& of_row, Index cases, const Clusters& clusters) {
  const double for_cases = unbiased(clusters.with_cases());
  const double for_controls = unbiased(clusters.with_controls());
  if (clusters.count() == clusters.rows()) {
    return for_cases * gram_of(of_row, 0, cases) +
           for_controls * gram_of(of_row, cases, of_row.rows() - cases);
  }
  const auto count = static_cast<Index>(clusters.count());
  const Index k = of_row.cols();
  Matrix sums = Matrix::Zero(count, 2 * k);
  for (Index j = 0; j < k; ++j) {
    for (Index row = 0; row < of_row.rows(); ++row)
      sums(clusters.of_row(row), row < cases ? j : k + j) += of_row(row, j);
  }
  const Matrix gram = gram_of(sums, 0, count);
  return for_cases * gram.topLeftCorner(k, k) + for_controls * gram.bottomRightCorner(k, k) +
         unbiased(clusters.count()) * (gram.topRightCorner(k, k) + gram.bottomLeftCorner(k, k));
}

double standard_error(const Vector& of_row, Index cases, const Clusters& clusters) {
  return std::sqrt(std::max(0.0, covariance_of(of_row, cases, clusters)(0, 0)));
}

}  // namespace rocsmith
