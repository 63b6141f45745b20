#include "rocsmith/roc/cutoff.hpp"

#include <fmt/format.h>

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

/// With a further margin of error on the log scale.
Estimate widened(Estimate ratio, double margin) {
  if (!(ratio.estimate > 0)) return ratio;
  const double value = ratio.estimate.value();
  if (ratio.lower > 0)
    ratio.lower = value * std::exp(-std::hypot(std::log(value / ratio.lower.value()), margin));
  if (ratio.upper) ratio.upper = value * std::exp(std::hypot(std::log(*ratio.upper / value), margin));
  return ratio;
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

std::string describe(const Population& population) {
  return fmt::format(
      fmt::runtime(population.is_cohort ? "as a cohort, in which {:.3g} are cases"
                                        : "as cases and controls, weighted to a prevalence of {:g}"),
      population.prevalence);
}

Accuracy accuracy_from(Estimate sensitivity, Estimate specificity, const Clusters& clusters, double level,
                       const std::optional<Population>& population) {
  const Share found(sensitivity);
  const Share cleared(specificity);
  Accuracy result;
  result.sensitivity = std::move(sensitivity);
  result.specificity = std::move(specificity);
  result.positive_ratio = ratio_of(found, cleared.complement(), level);
  result.negative_ratio = ratio_of(found.complement(), cleared, level);
  if (!population) return result;
  // In a cohort the odds of disease are estimated too.
  const double of_odds = critical_value(level) * std::sqrt(1 / static_cast<double>(clusters.with_cases()) +
                                                           1 / static_cast<double>(clusters.with_controls()));
  const auto value = [&](const Estimate& ratio, bool occurs, bool of_health) {
    return predictive_value(population->is_cohort ? widened(ratio, of_odds) : ratio, occurs,
                            population->prevalence, of_health);
  };
  result.positive_value = value(result.positive_ratio, found.value > 0 || cleared.value < 1, false);
  result.negative_value = value(result.negative_ratio, found.value < 1 || cleared.value > 0, true);
  return result;
}

Accuracy accuracy_at(const Scores& scores, double threshold, const Clusters& clusters, double level,
                     const std::optional<Population>& population) {
  const auto call_accuracy = [&](bool of_cases) {
    return share_of_calls(influence_on_accuracy(scores, threshold, of_cases),
                          static_cast<Index>(scores.cases.size()), clusters, of_cases, level);
  };
  Accuracy result = accuracy_from(call_accuracy(true), call_accuracy(false), clusters, level, population);
  result.true_positives = kernels::count_above(scores.cases.values, threshold);
  result.false_negatives = scores.cases.size() - result.true_positives;
  result.false_positives = kernels::count_above(scores.controls.values, threshold);
  result.true_negatives = scores.controls.size() - result.false_positives;
  return result;
}

}  // namespace rocsmith
