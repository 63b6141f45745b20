#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <numbers>

#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "validate/breakdown_parts.hpp"

namespace rocsmith {
namespace {

using Array = Eigen::ArrayXd;

/// The variance between sites that maximises the restricted likelihood.
double reml_variance(const Array& values, const Array& variances) {
  const auto deviance = [&](double between) {
    const Array weights = 1 / (variances + between);
    const double mean = (weights * values).sum() / weights.sum();
    return std::log(weights.sum()) - weights.log().sum() + (weights * (values - mean).square()).sum();
  };
  // It can have two minima, so a grid finds the lower one first.
  constexpr int steps = 200;
  const double greatest = 2 * std::pow(values.maxCoeff() - values.minCoeff(), 2);
  const auto at = [&](int step) {
    return greatest * std::pow(static_cast<double>(std::max(step, 0)) / steps, 3);
  };
  int best = 0;
  for (int step = 1; step <= steps; ++step) {
    if (deviance(at(step)) < deviance(at(best))) best = step;
  }
  const double found = boost::math::tools::brent_find_minima(deviance, at(best - 1), at(best + 1), 30).first;
  return deviance(0) <= deviance(found) ? 0 : found;
}

double share_of(double logit) { return 1 / (1 + std::exp(-logit)); }

Estimate as_share(double logit, double se, double level, double degrees_of_freedom) {
  const Estimate figure = student_estimate(logit, se, level, degrees_of_freedom, HUGE_VAL);
  const double mean = share_of(logit);
  return {mean, se * mean * (1 - mean), share_of(figure.lower.value()), share_of(figure.upper.value())};
}

/// Limits for a new site's logit. The variance between sites is averaged over its confidence distribution, by
/// which Cochran's Q is chi-squared (Nagashima, Noma and Furukawa 2019).
std::array<double, 2> prediction_limits(const Array& values, const Array& variances, double level) {
  constexpr int steps = 400;
  const auto root_of = [](auto falling, double from, double to) {
    return boost::math::tools::bisect(falling, from, to, boost::math::tools::eps_tolerance<double>(30))
        .second;
  };
  const auto mean_at = [&](double between) {
    return (values / (variances + between)).sum() / (1 / (variances + between)).sum();
  };
  Array means(steps);
  Array sds(steps);
  for (int step = 0; step < steps; ++step) {
    const double q =
        2 * boost::math::gamma_p_inv(static_cast<double>(values.size() - 1) / 2, (step + 0.5) / steps);
    const auto excess = [&](double between) {
      return ((values - mean_at(between)).square() / (variances + between)).sum() - q;
    };
    const double between =
        excess(0) > 0 ? root_of(excess, 0, 2 * (values - values.mean()).square().sum() / q) : 0;
    means[step] = mean_at(between);
    sds[step] = std::sqrt(between + 1 / (1 / (variances + between)).sum());
  }
  const auto limit = [&](double share) {
    const auto excess = [&](double x) {
      return ((x - means) / sds)
                 .unaryExpr([](double z) { return std::erfc(z / std::numbers::sqrt2) / 2; })
                 .mean() -
             share;
    };
    return root_of(excess, (means - 10 * sds).minCoeff(), (means + 10 * sds).maxCoeff());
  };
  return {limit((1 + level) / 2), limit((1 - level) / 2)};
}

struct RankTest {
  double p = 1;
  std::size_t site = 0;
  double auc = 0.5;
};

/// Kruskal and Wallis's, with the site whose ranks are furthest from the rest.
RankTest between_sites(Values values, const std::vector<std::size_t>& site_of, std::size_t sites) {
  std::vector<std::uint32_t> order;
  kernels::order_ascending(values, order);
  const auto size = static_cast<double>(values.size());
  Array sums = Array::Zero(static_cast<Index>(sites));
  Array counts = sums;
  double squares = 0;
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    const double rank = (static_cast<double>(first + end) - size) / 2;
    for (std::size_t k = first; k < end; ++k) {
      sums[static_cast<Index>(site_of[order[k]])] += rank;
      counts[static_cast<Index>(site_of[order[k]])] += 1;
      squares += rank * rank;
    }
  }
  const auto present = static_cast<double>((counts > 0).count());
  if (present < 2 || squares == 0) return {};
  Index site = 0;
  (sums.square() / (counts * (size - counts)).max(1)).maxCoeff(&site);
  return {chi_squared_p((sums.square() / counts.max(1)).sum() * (size - 1) / squares, present - 1),
          static_cast<std::size_t>(site), 0.5 + sums[site] / (counts[site] * (size - counts[site]))};
}

}  // namespace

PooledOverSites pool_shares(const std::vector<double>& shares, const std::vector<double>& worth,
                            double level) {
  const Estimate unknown = Estimate::unknown("fewer than two sites have this figure");
  if (shares.size() < 2) return {unknown, unknown, {}, {}, shares.size()};
  Array right = as_vector(shares).array() * as_vector(worth).array();
  Array wrong = as_vector(worth).array() - right;
  const Array correction = 0.5 * (right.min(wrong) < 1e-9).cast<double>();
  right += correction;
  wrong += correction;
  const Array logits = (right / wrong).log();
  const Array variances = 1 / right + 1 / wrong;

  const double between = reml_variance(logits, variances);
  const Array weights = 1 / (variances + between);
  const double mean = (weights * logits).sum() / weights.sum();
  const auto freedom = static_cast<double>(shares.size() - 1);
  double scale = (weights * (logits - mean).square()).sum() / freedom;
  // Sites that agree by luck would get an interval narrower than that of all their subjects together.
  const double least_scale =
      std::pow(critical_value(level) / student_estimate(0, 1, level, freedom, HUGE_VAL).upper.value(), 2);
  const bool is_widened = scale < least_scale;
  scale = std::max(scale, least_scale);
  const double variance = scale / weights.sum();
  PooledOverSites result{as_share(mean, std::sqrt(variance), level, freedom),
                         Estimate::unknown("it takes three sites to say what to expect of another"),
                         {},
                         std::sqrt(between),
                         shares.size()};
  if (is_widened)
    result.mean.reason =
        "the sites agree more closely than chance would have it, so the interval is the normal one, which is "
        "wider than Knapp and Hartung's";
  if (shares.size() > 2) {
    result.plug_in = as_share(mean, std::sqrt(variance + between), level, freedom);
    const auto [lower, upper] = prediction_limits(logits, variances, level);
    result.new_site = {result.mean.estimate,
                       {},
                       std::min(result.mean.lower.value(), share_of(lower)),
                       std::max(result.mean.upper.value(), share_of(upper))};
  }
  return result;
}

std::vector<SiteEffect> site_effects(const Sample& sample, const RowColumn& site, double level) {
  // One row of each subject, so that the rows are independent.
  const Clusters clusters(sample);
  std::vector<bool> is_taken(clusters.count());
  std::vector<Index> controls;
  for (Index row = sample.cases(); row < sample.rows(); ++row) {
    if (!is_taken[clusters.of_row(row)]) controls.push_back(row);
    is_taken[clusters.of_row(row)] = true;
  }
  std::vector<RankTest> tests;
  std::vector<double> p;
  for (Index j = 0; j < sample.marker_count(); ++j) {
    std::vector<double> values;
    std::vector<std::size_t> site_of;
    for (const Index row : controls) {
      if (std::isnan(sample.markers()(row, j))) continue;
      values.push_back(sample.markers()(row, j));
      site_of.push_back(static_cast<std::size_t>(site.values[row]));
    }
    p.push_back(
        tests.emplace_back(values.empty() ? RankTest{} : between_sites(values, site_of, site.levels.size()))
            .p);
  }
  p = holm_adjusted(p);
  std::vector<SiteEffect> effects;
  for (std::size_t j = 0; j < p.size(); ++j) {
    if (p[j] < 1 - level)
      effects.push_back({sample.names()[j], site.levels[tests[j].site], tests[j].auc, p[j]});
  }
  std::ranges::stable_sort(effects, {}, &SiteEffect::p_holm);
  return effects;
}

}  // namespace rocsmith
