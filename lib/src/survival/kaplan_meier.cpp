#include "rocsmith/survival/prognosis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rocsmith {
namespace {

Estimate before_any_event() { return {.estimate = 1, .reason = "no interval before the first event"}; }

/// Where a curve lies at a half for a while, the middle of that stretch.
std::optional<double> time_of_half(const std::vector<KaplanMeier::Step>& steps,
                                   std::optional<double> Estimate::*curve) {
  constexpr double rounding = 1.5e-8;
  const auto first_below = [&](double height) {
    return std::ranges::find_if(
        steps, [&](const auto& step) { return (step.survival.*curve).value_or(1) < height; });
  };
  const auto reached = first_below(0.5 + rounding);
  const auto passed = first_below(0.5 - rounding);
  if (reached == steps.end()) return std::nullopt;
  return passed == steps.end() ? reached->time : std::midpoint(reached->time, passed->time);
}

}  // namespace

KaplanMeier::KaplanMeier(std::span<const FollowedSubject> subjects, double z) {
  double survival = 1;
  double variance_of_log = 0;
  for (std::size_t i = 0; i < subjects.size();) {
    Step& step = steps_.emplace_back(Step{subjects[i].time, subjects.size() - i});
    for (; i < subjects.size() && subjects[i].time == step.time; ++i)
      ++(subjects[i].event ? step.events : step.censored);
    const auto at_risk = static_cast<double>(step.at_risk);
    const auto left = static_cast<double>(step.at_risk - step.events);
    if (left == 0) {
      step.survival = {.estimate = 0, .reason = "no interval once nobody is left"};
      break;
    }
    survival *= left / at_risk;
    variance_of_log += (at_risk - left) / (at_risk * left);
    const double se_of_log = std::sqrt(variance_of_log);
    step.survival = se_of_log == 0
                        ? before_any_event()
                        : Estimate{survival, survival * se_of_log, survival * std::exp(-z * se_of_log),
                                   std::min(1.0, survival * std::exp(z * se_of_log))};
  }
}

std::size_t KaplanMeier::at_risk(double time) const {
  const auto next = std::ranges::lower_bound(steps_, time, {}, &Step::time);
  return next == steps_.end() ? 0 : next->at_risk;
}

std::size_t KaplanMeier::events() const {
  return std::accumulate(steps_.begin(), steps_.end(), std::size_t{0},
                         [](std::size_t sum, const Step& step) { return sum + step.events; });
}

Estimate KaplanMeier::survival_at(double time) const {
  const auto next = std::ranges::upper_bound(steps_, time, {}, &Step::time);
  const Estimate last = next == steps_.begin() ? before_any_event() : std::prev(next)->survival;
  return at_risk(time) > 0 || last.estimate == 0 ? last : Estimate::unknown("nobody was followed this long");
}

Estimate KaplanMeier::median() const {
  Estimate median{time_of_half(steps_, &Estimate::estimate),
                  {},
                  time_of_half(steps_, &Estimate::lower),
                  time_of_half(steps_, &Estimate::upper)};
  if (!median.estimate) {
    median.reason = "the curve does not fall to a half";
  } else if (!median.upper) {
    median.reason = "the curve's upper limit does not fall to a half";
  }
  return median;
}

}  // namespace rocsmith
