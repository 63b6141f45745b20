#include <cmath>

#include "roc/intervals.hpp"
#include "rocsmith/validate/risks.hpp"

namespace rocsmith {
namespace {

constexpr int steps = 100;

/// Each subject has four totals: the weight of its cases that are treated, of its controls that are, of all
/// its cases, and of all its controls. Every net benefit is linear in those, so their sums and products give
/// its variance.
class Tally {
 public:
  using Totals = Eigen::Vector4d;

  Tally(const Sample& sample, const Population& population)
      : sample_(sample),
        population_(population),
        clusters_(sample),
        of_cluster_(clusters_.count() < clusters_.rows() ? clusters_.count() : 0, Totals::Zero()) {
    for (Index row = 0; row < sample.rows(); ++row) add(row, 2);
  }

  void treat(Index row) { add(row, 0); }

  /// The mean in the population of these credits: for a treated case, a treated control, any case and any
  /// control.
  [[nodiscard]] Estimate mean_of(Totals credits, double level, double factor) const {
    const double mass = sums_[2] + sums_[3];
    const double per_case = population_.is_cohort ? 1 / mass : population_.prevalence / sums_[2];
    const double per_control = population_.is_cohort ? 1 / mass : (1 - population_.prevalence) / sums_[3];
    credits.array() *= Eigen::Array4d(per_case, per_control, per_case, per_control);
    const Totals parts = credits.cwiseProduct(sums_);
    // Treating all is worth exactly 0 at the prevalence, which rounding would print as -0.000.
    const double value = std::abs(parts.sum()) < 1e-14 ? 0 : parts.sum();
    // Where the classes' sizes were fixed, each is centred on its own mean.
    credits[2] -= population_.is_cohort ? value / mass : (parts[0] + parts[2]) / sums_[2];
    credits[3] -= population_.is_cohort ? value / mass : (parts[1] + parts[3]) / sums_[3];
    const double variance = std::max(0.0, credits.dot(products_ * credits));
    const double z = critical_value(level);
    const Eigen::Array2d squares =
        z * z * variance + beyond_wald(0, credits[0], level) + beyond_wald(1, credits[1], level);
    if (squares.maxCoeff() < 1e-13) return {value};
    const Eigen::Array2d margins = (factor * squares).sqrt();
    return {value, std::sqrt(factor * variance), value - margins[0], value + margins[1]};
  }

 private:
  /// At a low threshold a sample may miss no case, and so show no spread, though each miss would cost a lot.
  /// This is what Wilson's limits for the share of a class that is treated add to the squared margins, below
  /// and above.
  [[nodiscard]] Eigen::Array2d beyond_wald(Index side, double credit, double level) const {
    const auto subjects = static_cast<double>(side == 0 ? clusters_.with_cases() : clusters_.with_controls());
    const double share = std::clamp(sums_[side] / sums_[2 + side], 0.0, 1.0);
    const double se = std::sqrt(share * (1 - share) / subjects);
    const Estimate limits = bounded_estimate(share, se, level, subjects);
    Eigen::Array2d margins(share - limits.lower.value(), limits.upper.value() - share);
    if (credit < 0) margins.reverseInPlace();
    return std::pow(credit * sums_[2 + side], 2) *
           (margins.square() - std::pow(critical_value(level) * se, 2)).max(0);
  }

  void add(Index row, Index first) {
    const Index side = row < sample_.cases() ? 0 : 1;
    const Index place = first + side;
    const double weight = weight_at(sample_.weights(), row);
    Totals alone = Totals::Zero();
    if (first == 0) alone[2 + side] = weight;
    Totals& own = of_cluster_.empty() ? alone : of_cluster_[clusters_.of_row(row)];
    products_.col(place) += weight * own;
    own[place] += weight;
    products_.row(place) += weight * own;
    sums_[place] += weight;
  }

  const Sample& sample_;
  Population population_;
  Clusters clusters_;
  /// Empty if each row is a subject.
  std::vector<Totals> of_cluster_;
  Totals sums_ = Totals::Zero();
  Eigen::Matrix4d products_ = Eigen::Matrix4d::Zero();
};

}  // namespace

std::vector<NetBenefit> decision_curve(const Sample& sample, const Vector& risks,
                                       const Population& population, double level, double variance_factor) {
  const auto threshold_at = [](int step) { return static_cast<double>(step) / steps; };
  // The rows by the highest threshold that they reach.
  std::vector<std::vector<Index>> reaching(steps);
  for (Index row = 0; row < risks.size(); ++row) {
    const auto nearest = static_cast<int>(std::lrint(risks[row] * steps));
    reaching[std::clamp(risks[row] >= threshold_at(nearest) ? nearest : nearest - 1, 0, steps - 1)].push_back(
        row);
  }
  Tally tally(sample, population);
  std::vector<NetBenefit> curve(steps - 1, NetBenefit{0});
  for (int step = steps - 1; step > 0; --step) {
    for (const Index row : reaching[step]) tally.treat(row);
    const double odds = threshold_at(step) / (1 - threshold_at(step));
    curve[step - 1] = {threshold_at(step), tally.mean_of({1, -odds, 0, 0}, level, variance_factor),
                       tally.mean_of({0, 0, 1, -odds}, level, 1),
                       tally.mean_of({100 / odds, -100, -100 / odds, 100}, level, variance_factor)};
  }
  return curve;
}

}  // namespace rocsmith
