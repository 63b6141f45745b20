#pragma once

#include <span>
#include <vector>

#include "rocsmith/core/estimate.hpp"

namespace rocsmith {

struct FollowedSubject {
  /// Until the event, or until the subject was last known to be free of it.
  double time = 0;
  bool event = false;
  double marker = 0;
};

/// The share still free of the event, by the product-limit estimator.
class KaplanMeier {
 public:
  struct Step {
    double time = 0;
    /// Followed until `time` or longer.
    std::size_t at_risk = 0;
    std::size_t events = 0;
    std::size_t censored = 0;
    /// Just after `time`, with Greenwood's standard error and an interval on the log scale.
    Estimate survival = {};
  };

  KaplanMeier() = default;
  /// `subjects` are in order of time. Intervals reach `z` standard errors each way.
  KaplanMeier(std::span<const FollowedSubject> subjects, double z);

  /// One for each distinct time.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] std::size_t at_risk(double time) const;
  [[nodiscard]] std::size_t events() const;
  /// Unknown beyond the end of follow-up, unless nobody is left.
  [[nodiscard]] Estimate survival_at(double time) const;
  /// Its limits are where those of the curve reach a half.
  [[nodiscard]] Estimate median() const;

 private:
  std::vector<Step> steps_;
};

}  // namespace rocsmith
