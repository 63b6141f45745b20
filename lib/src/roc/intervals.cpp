#include "roc/intervals.hpp"

#include <fmt/format.h>

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

#include "kernels/order.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr double no_variation = 1e-12;

}  // namespace

double confidence_level(std::optional<double> given) {
  const double level = given.value_or(default_level);
  if (!(level >= 0.5 && level < 1))
    throw InputError(
        fmt::format("--level must be from 0.5 to below 1 (write 95% as 0.95), but it is {}", level));
  return level;
}

double critical_value(double level) { return std::numbers::sqrt2 * boost::math::erf_inv(level); }

double two_sided_p(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

Estimate normal_estimate(double estimate, double se, double level, double null, double least,
                         double greatest) {
  if (!(se > no_variation))
    return {.estimate = estimate, .reason = "no interval or test: it does not vary between subjects"};
  const double margin = critical_value(level) * se;
  return {estimate, se, std::max(least, estimate - margin), std::min(greatest, estimate + margin),
          two_sided_p((estimate - null) / se)};
}

Estimate student_estimate(double estimate, double se, double level, double degrees_of_freedom,
                          double greatest) {
  if (!(se > no_variation)) return normal_estimate(estimate, se, level, 0, -greatest, greatest);
  const boost::math::students_t student(degrees_of_freedom);
  const double margin = boost::math::quantile(student, (1 + level) / 2) * se;
  return {estimate, se, std::max(-greatest, estimate - margin), std::min(greatest, estimate + margin),
          2 * boost::math::cdf(student, -std::abs(estimate) / se)};
}

Estimate bounded_estimate(double estimate, double se, double level, double fewest, double greatest) {
  const double share = std::clamp(estimate / greatest, 0.0, 1.0);
  const double spread = share * (1 - share);
  const bool varies = se > no_variation;
  if (spread < no_variation) {
    // The chance that `fewest` independent subjects all succeed is at most the true value to that power.
    const double bound = std::pow((1 - level) / 2, 1 / fewest);
    return {.estimate = estimate,
            .lower = share > 0.5 ? greatest * bound : 0,
            .upper = share > 0.5 ? greatest : greatest * (1 - bound),
            .reason = "at the end of its range: the limit is an exact bound"};
  }
  const double subjects = varies ? spread / std::pow(se / greatest, 2) : fewest;
  const double pull = std::pow(critical_value(level), 2) / subjects;
  const double centre = (share + pull / 2) / (1 + pull);
  const double margin = std::sqrt(pull * spread + pull * pull / 4) / (1 + pull);
  return {
      estimate,
      varies ? std::optional(se) : std::nullopt,
      greatest * (centre - margin),
      greatest * (centre + margin),
      std::nullopt,
      varies ? "" : "it does not vary between subjects: the limits allow for the largest possible variance"};
}

double chi_squared_p(double statistic, double degrees_of_freedom) {
  return boost::math::gamma_q(degrees_of_freedom / 2, std::max(statistic, 0.0) / 2);
}

std::vector<double> holm_adjusted(const std::vector<double>& p) {
  std::vector<std::uint32_t> order;
  kernels::order_ascending(p, order);
  std::vector<double> adjusted(p.size());
  double running = 0;
  for (std::size_t k = 0; k < p.size(); ++k) {
    running = std::max(running, static_cast<double>(p.size() - k) * p[order[k]]);
    adjusted[order[k]] = std::min(1.0, running);
  }
  return adjusted;
}

std::vector<double> benjamini_hochberg_adjusted(const std::vector<double>& p) {
  std::vector<std::uint32_t> order;
  kernels::order_ascending(p, order);
  std::vector<double> adjusted(p.size());
  double running = 1;
  for (std::size_t k = p.size(); k > 0; --k) {
    running = std::min(running, static_cast<double>(p.size()) / static_cast<double>(k) * p[order[k - 1]]);
    adjusted[order[k - 1]] = running;
  }
  return adjusted;
}

std::vector<std::optional<double>> adjusted_where_known(
    const std::vector<std::optional<double>>& p, std::vector<double> (*adjust)(const std::vector<double>&)) {
  std::vector<double> filled(p.size());
  std::ranges::transform(p, filled.begin(), [](std::optional<double> value) { return value.value_or(1); });
  filled = adjust(filled);
  std::vector<std::optional<double>> adjusted(p.size());
  for (std::size_t k = 0; k < p.size(); ++k) {
    if (p[k]) adjusted[k] = filled[k];
  }
  return adjusted;
}

double quantile(std::vector<double> values, double share) {
  kernels::sort_ascending(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   place - static_cast<double>(below));
}

}  // namespace rocsmith
