#pragma once

#include <numeric>
#include <vector>

#include "rocsmith/core/spans.hpp"

namespace rocsmith {

/// The finite scores of one class, with optional weights.
struct ClassScores {
  Values values;
  Values weights = {};

  [[nodiscard]] std::size_t size() const { return values.size(); }
  [[nodiscard]] double mass() const {
    return weights.empty() ? static_cast<double>(values.size())
                           : std::accumulate(weights.begin(), weights.end(), 0.0);
  }
};

/// A view of the scores of both classes. Higher means case.
struct Scores {
  ClassScores cases;
  ClassScores controls;

  /// From rows in a Sample's order: the cases first.
  static Scores split(Values values, std::size_t cases, Values weights = {}) {
    if (weights.empty()) return {{values.first(cases)}, {values.subspan(cases)}};
    return {{values.first(cases), weights.first(cases)}, {values.subspan(cases), weights.subspan(cases)}};
  }

  [[nodiscard]] bool weighted() const { return !cases.weights.empty() || !controls.weights.empty(); }
};

/// A copy of some rows, numbered in a Sample's order and listed in that order.
class SomeScores {
 public:
  SomeScores(const Scores& scores, std::span<const std::ptrdiff_t> rows) {
    for (const std::size_t row : rows) {
      const bool is_case = row < scores.cases.size();
      const ClassScores& from = is_case ? scores.cases : scores.controls;
      const std::size_t i = is_case ? row : row - scores.cases.size();
      values_.push_back(from.values[i]);
      if (scores.weighted()) weights_.push_back(weight_at(from.weights, i));
      cases_ += is_case ? 1 : 0;
    }
  }

  [[nodiscard]] Scores view() const { return Scores::split(values_, cases_, weights_); }

 private:
  std::vector<double> values_;
  std::vector<double> weights_;
  std::size_t cases_ = 0;
};

/// The classes swapped and the scores negated, which turns specificity into sensitivity.
class MirroredScores {
 public:
  explicit MirroredScores(const Scores& scores)
      : original_(scores), cases_(negated(scores.controls.values)), controls_(negated(scores.cases.values)) {}

  [[nodiscard]] Scores view() const {
    return {{cases_, original_.controls.weights}, {controls_, original_.cases.weights}};
  }

 private:
  static std::vector<double> negated(Values values) {
    std::vector<double> result(values.begin(), values.end());
    for (double& value : result) value = -value;
    return result;
  }

  Scores original_;
  std::vector<double> cases_;
  std::vector<double> controls_;
};

}  // namespace rocsmith
