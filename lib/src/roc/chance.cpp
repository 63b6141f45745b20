#include "roc/intervals.hpp"

#include <bit>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "roc/window_credit.hpp"

namespace rocsmith {
namespace {

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// A useless case is equally likely to fall in each gap between the controls.
std::pair<double, double> credit_moments(const RocWindow& window, std::size_t controls) {
  const WindowCredit credit(window, static_cast<double>(controls));
  double sum = 0;
  double squares = 0;
  for (std::size_t above = 0; above <= controls; ++above) {
    const double value = credit(static_cast<double>(above), 0);
    if (value == 0) break;
    sum += value;
    squares += value * value;
  }
  const auto gaps = static_cast<double>(controls + 1);
  const double mean = sum / gaps / credit.unit();
  return {mean, squares / gaps / (credit.unit() * credit.unit()) - mean * mean};
}

/// The chance that `reached` or more of the cases come before control number `allowed` + 1.
double negative_hypergeometric_tail(double reached, double allowed, double cases, double controls) {
  const auto log_choose = [](double n, double k) {
    return boost::math::lgamma(n + 1, InDoubles()) - boost::math::lgamma(k + 1, InDoubles()) -
           boost::math::lgamma(n - k + 1, InDoubles());
  };
  const double rest = controls - allowed - 1;
  const auto term_at = [&](double x) {
    return std::exp(log_choose(x + allowed, x) + log_choose(cases - x + rest, rest) -
                    log_choose(cases + controls, cases));
  };
  const auto ratio_after = [&](double x) {
    return (x + allowed + 1) / (x + 1) * (cases - x) / (cases - x + rest);
  };
  // Summed away from the mean, where the terms fall and an underflow loses nothing.
  const bool upper = reached > cases * (allowed + 1) / (controls + 1);
  double sum = 0;
  double x = upper ? reached : reached - 1;
  for (double term = x >= 0 ? term_at(x) : 0; term > 1e-17 * sum; x += upper ? 1 : -1) {
    sum += term;
    if (x == (upper ? cases : 0)) break;
    term *= upper ? ratio_after(x) : 1 / ratio_after(x - 1);
  }
  return std::clamp(upper ? sum : 1 - sum, 0.0, 1.0);
}

}  // namespace

double greatest_value(Measure measure, const OperatingRange& range) {
  const auto window = window_of(measure, range);
  return window && !window->is_point() ? window->to - window->from : 1;
}

double chance_value(const RocWindow& window, std::size_t controls) {
  return credit_moments(window, controls).first;
}

double p_against_chance(Measure measure, const OperatingRange& range, double value, std::size_t cases,
                        std::size_t controls) {
  const auto window = window_of(measure, range);
  if (window && window->mirrored) std::swap(cases, controls);
  const auto n1 = static_cast<double>(cases);
  const auto n0 = static_cast<double>(controls);
  if (!window) return std::exp(-2 * value * value * n1 * n0 / (n1 + n0));
  if (window->is_point()) {
    const double allowed = std::floor(with_slack(window->to * n0));
    return allowed >= n0 ? 1
                         : negative_hypergeometric_tail(std::floor(with_slack(value * n1)), allowed, n1, n0);
  }
  // No result is rarer than a perfect one, and a perfect one is at least as likely as every case coming
  // first.
  const double rarest = negative_hypergeometric_tail(n1, std::floor(with_slack(window->from * n0)), n1, n0);
  const double width = window->to - window->from;
  const auto [mean, variance] = credit_moments(*window, controls);
  const double share = mean / width;
  // The cases share the gaps, which inflates the variance of their mean.
  const double size = share * (1 - share) * width * width / (variance * (n0 + 1 + n1) / (n1 * (n0 + 2))) - 1;
  // Half of one pair's worth corrects for the steps between possible values.
  const double reached = std::clamp((value - 0.5 / (n1 * n0)) / width, 0.0, 1.0);
  if (size < 1e-9) return reached > 0 ? share : 1;
  return std::max(rarest, boost::math::ibetac(share * size, (1 - share) * size, reached, InDoubles()));
}

double chance_of_shortfall(double specificity, std::size_t controls, std::size_t allowed) {
  if (allowed >= controls) return 1;
  return boost::math::ibeta(static_cast<double>(controls - allowed), static_cast<double>(allowed + 1),
                            specificity, InDoubles());
}

std::size_t controls_to_assure(double specificity, double confidence) {
  return static_cast<std::size_t>(std::ceil(std::log(1 - confidence) / std::log(specificity) - 1e-9));
}

std::size_t assured_false_positives(double specificity, double confidence, std::size_t controls) {
  std::size_t allowed = 0;
  for (std::size_t step = std::bit_floor(controls); step > 0; step /= 2) {
    if (chance_of_shortfall(specificity, controls, allowed + step) <= 1 - confidence) allowed += step;
  }
  return allowed;
}

}  // namespace rocsmith
