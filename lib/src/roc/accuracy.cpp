#include "rocsmith/roc/cutoff.hpp"

#include <cmath>

#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/roc/influence.hpp"

namespace rocsmith {
namespace {

/// A share with its standard error and limits, all known.
struct Share {
  explicit Share(const Estimate& figure)
      : value(figure.estimate.value()),
        se(figure.se.value_or(0)),
        lower(figure.lower.value()),
        upper(figure.upper.value()) {}

  [[nodiscard]] Share complement() const { return Share({1 - value, se, 1 - upper, 1 - lower}); }

  double value;
  double se;
  double lower;
  double upper;
};

/// On the log scale (Simel et al. 1991). Where a share is 0 or 1 that fails, and the shares' own limits are
/// used.
Estimate ratio_of(const Share& top, const Share& bottom, double level) {
  const auto ratio = [](double a, double b) { return b > 1e-12 ? std::optional(a / b) : std::nullopt; };
  Estimate figure{ratio(top.value, bottom.value)};
  if (top.se > 0 && bottom.se > 0) {
    const double spread =
        std::exp(critical_value(level) * std::hypot(top.se / top.value, bottom.se / bottom.value));
    figure.lower = top.value / bottom.value / spread;
    figure.upper = top.value / bottom.value * spread;
    return figure;
  }
  figure.lower = ratio(top.lower, bottom.upper);
  figure.upper = ratio(top.upper, bottom.lower);
  figure.reason = figure.estimate
                      ? "a cell is empty: the limits come from those of sensitivity and specificity"
                      : "no control has this result, so the ratio has no upper limit";
  return figure;
}

/// The chance of disease after a result with this likelihood ratio; or, with `of_health`, its complement.
Estimate predictive_value(const Estimate& ratio, bool result_occurs, double prevalence, bool of_health) {
  if (!result_occurs) return Estimate::unknown("no subject has this result");
  const auto chance = [&](std::optional<double> factor) {
    const double disease = factor ? *factor * prevalence / (*factor * prevalence + 1 - prevalence) : 1;
    return of_health ? 1 - disease : disease;
  };
  return {.estimate = chance(ratio.estimate),
          .lower = chance(of_health ? ratio.upper : ratio.lower),
          .upper = chance(of_health ? ratio.lower : ratio.upper)};
}

}  // namespace

Estimate share_of_calls(const Influence& influence, Index cases, const Clusters& clusters, bool of_cases,
                        double level, double variance_factor) {
  const auto subjects = static_cast<double>(of_cases ? clusters.with_cases() : clusters.with_controls());
  // Without the factor n / (n - 1), independent rows give Wilson's interval exactly.
  const double se = standard_error(influence.of_row, cases, clusters) *
                    std::sqrt(variance_factor * (subjects - 1) / subjects);
  return bounded_estimate(influence.estimate, se, level, subjects);
}

Accuracy accuracy_at(const Scores& scores, double threshold, const Clusters& clusters, double level,
                     std::optional<double> prevalence, double variance_factor) {
  const auto call_accuracy = [&](bool of_cases) {
    return share_of_calls(influence_on_accuracy(scores, threshold, of_cases),
                          static_cast<Index>(scores.cases.size()), clusters, of_cases, level,
                          variance_factor);
  };
  Accuracy result;
  result.true_positives = kernels::count_above(scores.cases.values, threshold);
  result.false_negatives = scores.cases.size() - result.true_positives;
  result.false_positives = kernels::count_above(scores.controls.values, threshold);
  result.true_negatives = scores.controls.size() - result.false_positives;
  result.sensitivity = call_accuracy(true);
  result.specificity = call_accuracy(false);
  const Share sensitivity(result.sensitivity);
  const Share specificity(result.specificity);
  result.positive_ratio = ratio_of(sensitivity, specificity.complement(), level);
  result.negative_ratio = ratio_of(sensitivity.complement(), specificity, level);
  if (prevalence) {
    result.positive_value = predictive_value(
        result.positive_ratio, result.true_positives + result.false_positives > 0, *prevalence, false);
    result.negative_value = predictive_value(
        result.negative_ratio, result.true_negatives + result.false_negatives > 0, *prevalence, true);
  }
  return result;
}

}  // namespace rocsmith
