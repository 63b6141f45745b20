#include "rocsmith/repeated/repeated_auc.hpp"

#include <fmt/format.h>

#include <boost/math/distributions/normal.hpp>
#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <numbers>

#include "core/require.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr double default_auc = 0.75;
constexpr int most_visits = 200;

PlanOptions resolve(PlanOptions options) {
  const RepeatedDesign design =
      options.design.value_or(options.between ? RepeatedDesign::matched : RepeatedDesign::single);
  options.design = design;
  const std::size_t series = design == RepeatedDesign::single ? 1 : 2;
  if (series == 1 && options.between) throw InputError("--between has no effect in the single design");
  if (options.aucs.size() > series)
    throw InputError(fmt::format("--auc has {} values, but the {} design has {} series", options.aucs.size(),
                                 name_of(design), series));
  options.aucs.resize(series, options.aucs.empty() ? default_auc : double{options.aucs.front()});
  const double between = options.between.value_or(0);
  if (series == 2) options.between = between;

  for (const double auc : options.aucs)
    require(auc >= 0.001 && auc <= 0.999, "--auc must be from 0.001 to 0.999", auc);
  require(options.within >= 0 && options.within < 1, "--within must be at least 0 and below 1",
          options.within);
  require(between > -1 && between < 1, "--between must be above -1 and below 1", between);
  require(options.incidence >= 1e-6 && options.incidence <= 1,
          "--incidence is a fraction from 0.000001 to 1 (write 30% as 0.3)", options.incidence);
  require(options.visits >= 1 && options.visits <= most_visits,
          fmt::format("--visits must be from 1 to {}", most_visits), options.visits);
  require(options.visits > 1 || options.incidence < 1, "with one visit each, --incidence must be below 1",
          options.incidence);
  require(options.subjects >= 1, "--subjects must be at least 1", options.subjects);
  return options;
}

/// The covariance of two placement values (U with U, or V with V) whose marker values have this correlation.
/// Each is the chance that a normal difference is positive, so it is a bivariate normal probability at half
/// the correlation, less the product of its margins: by Plackett's identity, the integral of the density.
double placement_covariance(double first_auc, double second_auc, double correlation) {
  const double h = quantile(boost::math::normal(), first_auc);
  const double k = quantile(boost::math::normal(), second_auc);
  const auto density = [&](double along) {
    const double r = along * correlation / 2;
    return std::exp(-(h * h - 2 * r * h * k + k * k) / (2 * (1 - r * r))) /
           (2 * std::numbers::pi * std::sqrt(1 - r * r));
  };
  return correlation / 2 * boost::math::quadrature::gauss<double, 20>::integrate(density, 0.0, 1.0);
}

VarianceComponents components_of(const PlanOptions& options) {
  const double first = options.aucs.front();
  const double second = options.aucs.back();
  const double between = options.between.value_or(0);
  // U falls as the marker rises and V rises with it, so their covariance is that at the opposite correlation.
  const auto within_by = [&](auto covariance) {
    return VarianceComponents::Within{covariance(1.0), covariance(options.within),
                                      covariance(-options.within), covariance(1.0)};
  };
  if (options.design == RepeatedDesign::paired) {
    return {{within_by([&](double r) {
      return placement_covariance(first, first, r) + placement_covariance(second, second, r) -
             2 * placement_covariance(first, second, r * between);
    })}};
  }
  VarianceComponents components;
  for (const double auc : options.aucs)
    components.within.push_back(within_by([&](double r) { return placement_covariance(auc, auc, r); }));
  const double alike = placement_covariance(first, second, between * options.within);
  const double opposed = placement_covariance(first, second, -between * options.within);
  components.between = {alike, opposed, opposed, alike};
  return components;
}

std::vector<FollowUpPattern> expected_patterns(const PlanOptions& options, double clusters) {
  std::vector<FollowUpPattern> alone;
  for (int visits = 1; visits <= options.visits; ++visits) {
    alone.push_back({{visits, 0}, {false, false}, clusters * (1 - options.incidence) / options.visits});
    alone.push_back({{visits - 1, 0}, {true, false}, clusters * options.incidence / options.visits});
  }
  if (options.design != RepeatedDesign::matched) return alone;
  std::vector<FollowUpPattern> pairs;
  for (const FollowUpPattern& first : alone) {
    for (const FollowUpPattern& second : alone) {
      pairs.push_back({{first.visits[0], second.visits[0]},
                       {first.progresses[0], second.progresses[0]},
                       first.clusters * second.clusters / clusters});
    }
  }
  return pairs;
}

}  // namespace

StudyPlan plan_study(const PlanOptions& options) {
  StudyPlan plan;
  plan.options = resolve(options);
  plan.components = components_of(plan.options);
  // Variances fall as 1 / clusters, so any size will do that keeps the solver's multipliers in their range.
  const double clusters = 100 / options.incidence;
  const std::vector<FollowUpPattern> patterns = expected_patterns(plan.options, clusters);
  // The weights are chosen with the analysis's own limit on the correlation, and judged without it.
  const WeightVariance truth(plan.components, patterns, 1);
  const PatternWeights equal = plain_weights(patterns, WeightScheme::subject);
  const ByScheme<double> variances{
      {truth.at(plain_weights(patterns, WeightScheme::visit)), truth.at(equal),
       truth.at(WeightVariance(plan.components, patterns).minimiser().value_or(equal))}};
  for (const WeightScheme scheme : weight_schemes) {
    plan.se[scheme] = std::sqrt(variances[scheme] * clusters / options.subjects);
    plan.efficiency_of_optimal[scheme] = variances[scheme] / variances[WeightScheme::optimal];
  }
  return plan;
}

}  // namespace rocsmith
