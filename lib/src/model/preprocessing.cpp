#include "rocsmith/model/term.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/registry.hpp"
#include "core/rounding.hpp"
#include "kernels/column.hpp"
#include "kernels/order.hpp"

namespace rocsmith {
namespace {

struct TransformName {
  std::string_view name;
  Transform transform;
};

constexpr std::array<TransformName, 4> transforms{{{"none", Transform::none},
                                                   {"log", Transform::log},
                                                   {"auto", Transform::automatic},
                                                   {"curve", Transform::curve}}};

bool log_helps(Values values, double floor) {
  const double before = skewness(values);
  if (!(before > 1)) return false;
  std::vector<double> logs(values.size());
  kernels::logs(values, floor, logs);
  return std::abs(skewness(logs)) < before;
}

/// Such as 0 and 1. A log would only rescale it, and its coefficient would no longer be a log odds ratio.
bool is_indicator(Values values, kernels::Extent extent) {
  return extent.greatest == extent.least + 1 && extent.least == std::floor(extent.least) &&
         std::ranges::all_of(values, [&](double x) { return x == extent.least || x == extent.greatest; });
}

/// Half a value gives that value away, so it is stored exactly only if some training row needs it.
double half_of(double least_positive, bool is_needed) {
  return is_needed ? least_positive / 2 : coarsely(least_positive / 2);
}

MarkerRule stand_ins_for(Values measured, kernels::Extent extent, bool has_cells_below) {
  if (measured.empty()) return {.if_below_limit = 0, .if_above_limit = 1};
  const double step = step_beyond(extent.least, extent.greatest);
  MarkerRule rule{.if_above_limit = coarsely(extent.greatest + step, 10 * step)};
  if (extent.least > 0) {
    rule.if_below_limit = half_of(extent.least, has_cells_below);
  } else if (extent.least == 0 && extent.greatest > 0) {
    rule.if_below_limit = -half_of(kernels::least_above(measured, 0), false);
  } else {
    rule.if_below_limit = coarsely(extent.least - step, 10 * step);
  }
  return rule;
}

MarkerRule learn_rule(const Sample& sample, Index j, const PreprocessOptions& options) {
  const Values marker = column(sample.markers(), j);
  std::vector<double> copy;
  if (sample.has_gaps())
    std::ranges::copy_if(marker, std::back_inserter(copy), [](double x) { return std::isfinite(x); });
  const Values measured = sample.has_gaps() ? Values(copy) : marker;
  const kernels::Extent extent = measured.empty() ? kernels::Extent{0, 0} : kernels::extent(measured);
  const bool has_cells_below = measured.size() < marker.size() && std::ranges::count(marker, below_limit) > 0;
  MarkerRule rule = stand_ins_for(measured, extent, has_cells_below);

  for (std::size_t i = 0; sample.has_gaps() && i < marker.size(); ++i) {
    if (std::isinf(marker[i])) copy.push_back(rule.apply(marker[i]));
  }
  const Values known = sample.has_gaps() ? Values(copy) : marker;
  if (known.size() < marker.size() && !options.impute_median) {
    throw InputError(
        fmt::format("marker {} has missing values: leave those rows out, or use --missing median",
                    in_quotes(sample.names()[j])));
  }
  if (options.impute_median) rule.if_missing = known.empty() ? 0 : kernels::median(known);

  if (options.transform == Transform::log && extent.least < 0) {
    throw InputError(fmt::format(
        "marker {} has the negative value {}, which has no logarithm. --transform auto takes logs "
        "only where it can.",
        in_quotes(sample.names()[j]), extent.least));
  }
  if (options.transform == Transform::none || extent.least < 0 || extent.greatest == 0 ||
      is_indicator(known, extent))
    return rule;
  const double floor =
      half_of(kernels::least_above(known.first(measured.size()), 0), has_cells_below || extent.least == 0);
  if (options.transform == Transform::log || log_helps(known, floor))
    rule.expression = {Expression::Log{floor}};
  return rule;
}

}  // namespace

double step_beyond(double least, double greatest) {
  return (greatest > least ? greatest - least : std::max(std::abs(least), 1.0)) / 10;
}

double skewness(Values values) {
  Eigen::ArrayXd scaled = as_vector(values).array() - as_vector(values).mean();
  scaled *= 1 / scaled.abs().maxCoeff();
  return scaled.cube().mean() / std::pow(scaled.square().mean(), 1.5);
}

Transform transform_named(std::string_view name) {
  return find_entry(transforms, name, "transform").transform;
}

std::string name_of(Transform transform) {
  return std::string(transforms.at(static_cast<std::size_t>(transform)).name);
}

double MarkerRule::apply(double value) const {
  if (!std::isfinite(value)) {
    value = (std::isnan(value) ? if_missing
             : value < 0       ? if_below_limit
                               : if_above_limit)
                .value_or(missing_value);
    if (std::isnan(value)) return value;
  }
  return expression.of(value);
}

void MarkerRule::add_multiple(double coefficient, Values values, MutableValues sums) const {
  if (expression.is_plain())
    return kernels::add_multiple(coefficient, values,
                                 {if_missing.value_or(missing_value), if_below_limit.value_or(missing_value),
                                  if_above_limit.value_or(missing_value)},
                                 sums);
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] += coefficient * apply(values[i]);
}

std::vector<MarkerRule> learn_rules(const Sample& sample, const PreprocessOptions& options) {
  std::vector<MarkerRule> rules;
  rules.reserve(sample.marker_count());
  for (Index j = 0; j < sample.marker_count(); ++j) rules.push_back(learn_rule(sample, j, options));
  return rules;
}

std::optional<Sample> apply_rules(const Sample& sample, const std::vector<MarkerRule>& rules) {
  if (!sample.has_gaps() && std::ranges::all_of(rules, &Expression::is_plain, &MarkerRule::expression)) {
    return std::nullopt;
  }
  Matrix values(sample.rows(), sample.marker_count());
  for (Index j = 0; j < values.cols(); ++j) {
    values.col(j) = sample.markers().col(j).unaryExpr([&](double x) { return rules[j].apply(x); });
  }
  return sample.with_values(std::move(values));
}

Vector filled_values(const Sample& sample, Index j) {
  const Sample alone = sample.with_markers(std::array{j});
  return apply_rules(alone, learn_rules(alone, {})).value_or(alone).markers();
}

}  // namespace rocsmith
