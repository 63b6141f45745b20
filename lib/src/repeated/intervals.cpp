#include "repeated/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace rocsmith::repeated {
namespace {

using Student = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

constexpr const char* no_spread = "no interval: the estimate is the same whichever subject is left out";

}  // namespace

StudentIntervals::StudentIntervals(double df, double level)
    : df_(df), quantile_(quantile(complement(Student(df), (1 - level) / 2))) {}

Estimate StudentIntervals::area(double estimate, double se, double width) const {
  const double share = estimate / width;
  if (share <= negligible || share >= 1 - negligible)
    return {.estimate = estimate, .se = se, .reason = "no interval: the area is at the end of its range"};
  if (se / width <= negligible) return {.estimate = estimate, .se = se, .reason = no_spread};
  const double logit = std::log(share / (1 - share));
  const double reach = quantile_ * se / width / (share * (1 - share));
  return {estimate, se, width / (1 + std::exp(reach - logit)), width / (1 + std::exp(-reach - logit))};
}

Estimate StudentIntervals::difference(double estimate, double se, double width) const {
  if (se / width <= negligible) return {.estimate = estimate, .se = se, .reason = no_spread};
  return {estimate, se, std::max(estimate - quantile_ * se, -width),
          std::min(estimate + quantile_ * se, width), 2 * cdf(Student(df_), -std::abs(estimate) / se)};
}

double welch_df(double first_progressors, double second_progressors) {
  const auto term = [](double count) { return 1 / (count * count * (count - 1)); };
  return std::pow(1 / first_progressors + 1 / second_progressors, 2) /
         (term(first_progressors) + term(second_progressors));
}

}  // namespace rocsmith::repeated
