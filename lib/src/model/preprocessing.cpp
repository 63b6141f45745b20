#include "rocsmith/model/preprocessing.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/large_pages.hpp"
#include "rocsmith/core/registry.hpp"
#include "rocsmith/kernels/column.hpp"
#include "rocsmith/kernels/order.hpp"

namespace rocsmith {
namespace {

struct TransformName {
  std::string_view name;
  Transform transform;
};

constexpr std::array<TransformName, 3> transforms{
    {{"none", Transform::none}, {"log", Transform::log}, {"auto", Transform::automatic}}};

double skewness(const Vector& values) {
  const Eigen::ArrayXd centred = values.array() - values.mean();
  const Eigen::ArrayXd scaled = centred / centred.abs().maxCoeff();
  return scaled.cube().mean() / std::pow(scaled.square().mean(), 1.5);
}

bool log_helps(const Vector& values, double floor) {
  const double before = skewness(values);
  return before > 1 && std::abs(skewness(values.cwiseMax(floor).array().log())) < before;
}

MarkerRule learn_rule(const Sample& sample, Index j, const PreprocessOptions& options) {
  const Values marker = column(sample.markers(), j);
  const double least_positive = kernels::least_above(marker, 0);
  MarkerRule rule;
  if (least_positive < HUGE_VAL) rule.if_below_limit = least_positive / 2;
  if (!sample.has_gaps() && !options.impute_median && options.transform == Transform::none) return rule;

  Vector known(sample.rows());
  Index count = 0;
  for (const double x : marker) {
    if (x == below_limit && !rule.if_below_limit) rule.if_below_limit = 0;
    if (!std::isnan(x)) known[count++] = x == below_limit ? rule.if_below_limit.value_or(0) : x;
  }
  known.conservativeResize(count);
  const std::string name = in_quotes(sample.names()[j]);
  if (count < sample.rows() && !options.impute_median) {
    throw InputError(
        fmt::format("marker {} has missing values: leave those rows out, or use --missing median", name));
  }
  if (options.impute_median) rule.if_missing = count > 0 ? kernels::median(view(known)) : 0;
  if (count == 0) return rule;

  const double least = known.minCoeff();
  if (options.transform == Transform::log && least < 0) {
    throw InputError(fmt::format(
        "marker {} has the negative value {}, which has no logarithm. --transform auto takes logs "
        "only where it can.",
        name, least));
  }
  const double floor = least_positive / 2;
  if (options.transform != Transform::none && least >= 0 && floor < HUGE_VAL &&
      (options.transform == Transform::log || log_helps(known, floor))) {
    rule.log_floor = floor;
  }
  return rule;
}

}  // namespace

Transform transform_named(std::string_view name) {
  return find_entry(transforms, name, "transform").transform;
}

std::string name_of(Transform transform) {
  return std::string(transforms.at(static_cast<std::size_t>(transform)).name);
}

double MarkerRule::apply(double value) const {
  if (!std::isfinite(value)) {
    value = (value == below_limit ? if_below_limit : if_missing).value_or(missing_value);
    if (std::isnan(value)) return value;
  }
  return log_floor ? std::log(std::max(value, *log_floor)) : value;
}

void MarkerRule::add_multiple(double coefficient, Values values, MutableValues sums) const {
  if (!log_floor)
    return kernels::add_multiple(coefficient, values, if_missing.value_or(missing_value),
                                 if_below_limit.value_or(missing_value), sums);
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] += coefficient * apply(values[i]);
}

std::vector<MarkerRule> learn_rules(const Sample& sample, const PreprocessOptions& options) {
  std::vector<MarkerRule> rules;
  rules.reserve(sample.marker_count());
  for (Index j = 0; j < sample.marker_count(); ++j) rules.push_back(learn_rule(sample, j, options));
  return rules;
}

std::optional<Sample> apply_rules(const Sample& sample, const std::vector<MarkerRule>& rules) {
  if (!sample.has_gaps() &&
      std::ranges::none_of(rules, [](const MarkerRule& rule) { return rule.log_floor.has_value(); })) {
    return std::nullopt;
  }
  Matrix values = matrix_to_fill(sample.rows(), sample.marker_count());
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
