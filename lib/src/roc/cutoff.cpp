#include "rocsmith/roc/cutoff.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>

#include "core/registry.hpp"

namespace rocsmith {
namespace {

using Kind = CutoffRule::Kind;

struct RuleName {
  Kind kind;
  std::string_view name;
  std::string_view description;
};

// In the order of the enumeration.
constexpr std::array<RuleName, 5> rules{{
    {Kind::specificity, "specificity", "specificity at least {:g}"},
    {Kind::sensitivity, "sensitivity", "sensitivity at least {:g}"},
    {Kind::youden, "youden", "Youden's index"},
    {Kind::corner, "corner", "closest to the corner"},
    {Kind::cost, "cost", "least cost"},
}};

Cutoff cutoff_at(const RocCurve& curve, std::size_t point, std::size_t equally_good = 1) {
  const RocCurve::Point& at = curve.points()[point];
  return {curve.threshold_at(point), at.true_positives / curve.cases(),
          (curve.controls() - at.false_positives) / curve.controls(), equally_good};
}

template <class Loss>
Cutoff least_loss(const RocCurve& curve, Loss loss) {
  constexpr double rounding = 1e-14;
  double least = std::numeric_limits<double>::infinity();
  std::size_t best = 0;
  std::size_t equally_good = 0;
  for (std::size_t point = 0; point < curve.points().size(); ++point) {
    const RocCurve::Point& at = curve.points()[point];
    const double here = loss(1 - at.true_positives / curve.cases(), at.false_positives / curve.controls());
    if (here < least - rounding) {
      least = here;
      best = point;
      equally_good = 0;
    }
    if (here <= least + rounding) ++equally_good;
  }
  return cutoff_at(curve, best, equally_good);
}

}  // namespace

std::string name_of(Kind kind) { return std::string(rules.at(static_cast<std::size_t>(kind)).name); }

Kind cutoff_named(std::string_view name) { return find_entry(rules, name, "cut-off rule").kind; }

std::string describe(const CutoffRule& rule) {
  return fmt::format(fmt::runtime(rules.at(static_cast<std::size_t>(rule.kind)).description), rule.value);
}

CutoffRule cutoff_rule_for(const Target& target) {
  const auto window = window_of(target.measure, target.range);
  if (!window || (window->is_whole() && !target.fpf_chosen) || (!window->mirrored && target.range.fpf == 1))
    return {};
  if (window->mirrored) return {Kind::sensitivity, target.range.sensitivity};
  return {Kind::specificity, 1 - target.range.fpf};
}

Cutoff choose_cutoff(const RocCurve& curve, const CutoffRule& rule) {
  switch (rule.kind) {
    case Kind::specificity:
      return cutoff_at(curve, curve.point_at_fpf(1 - rule.value));
    case Kind::sensitivity:
      return cutoff_at(curve, curve.point_at_sensitivity(rule.value));
    case Kind::corner:
      return least_loss(curve,
                        [](double missed, double fpf) { return std::sqrt(missed * missed + fpf * fpf); });
    case Kind::cost:
      return least_loss(
          curve, [&](double missed, double fpf) { return (rule.value * missed + fpf) / (rule.value + 1); });
    case Kind::youden:
      break;
  }
  return least_loss(curve, [](double missed, double fpf) { return missed + fpf; });
}

}  // namespace rocsmith
