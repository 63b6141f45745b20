#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/model/preprocessing.hpp"
#include "rocsmith/model/training_range.hpp"
#include "rocsmith/model/training_rows.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

struct Term {
  std::string marker;
  MarkerRule rule;
  /// Per unit of the marker, after its rule.
  double coefficient = 0;
  /// Per training SD, scaled so that the model's coefficients have length 1.
  double standardised = 0;
  /// Of the training values, after the rule.
  double mean = 0;
  double sd = 0;
  TrainingRange range = {};
};

/// risk = 1 / (1 + exp(-(intercept + slope * score))), where the disease has this prevalence.
struct RiskCalibration {
  double prevalence = 0;
  double intercept = 0;
  double slope = 0;

  [[nodiscard]] double at(double score) const;
};

using OptionValue = std::variant<double, std::string, std::vector<std::string>>;

/// score = intercept + the sum of coefficient * rule(marker). A score above the threshold is called a case.
struct Model {
  /// Only the markers that it uses.
  std::vector<Term> terms;
  double intercept = 0;
  double threshold = 0;
  std::string threshold_rule;
  std::optional<RiskCalibration> risk;

  /// How it was made. None of this affects a score.
  std::string method;
  Target target;
  std::map<std::string, OptionValue> options;
  std::uint64_t seed = 0;
  DataSummary data;
  TrainingSignature training_rows;
  /// How many training rows get another call when the formula is rounded to 1, 2, ... significant digits.
  /// Empty if they were not counted.
  std::vector<std::uint64_t> calls_changed_by_rounding;

  [[nodiscard]] std::vector<std::string> markers() const;
  /// Records where the training rows came from, and how their cells were read.
  void set_data(DataSummary summary);
  [[nodiscard]] MarkerReading reading_of(const Term& term) const;
  /// Null for a marker of numbers.
  [[nodiscard]] const Levels* levels_of(const Term& term) const;
  /// Each term's place among `names`. Throws InputError if one is not there.
  [[nodiscard]] std::vector<Index> columns_in(const std::vector<std::string>& names) const;
  /// Finds each term's column by name. A row with a gap that its rule cannot fill scores NaN.
  [[nodiscard]] Vector scores(const Matrix& values, const std::vector<std::string>& names) const;
  [[nodiscard]] Vector scores(const Sample& sample) const { return scores(sample.markers(), sample.names()); }
  [[nodiscard]] bool calls_case(double score) const { return score > threshold; }
};

}  // namespace rocsmith
