#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/model/term.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

// Telling the rows that a model was fitted to from new ones, without storing any.

struct Model;

/// The training rows are put in the order of their hashes, and each digest is of two neighbours together. So
/// one subject's values match nothing, while any fair share of the rows holds some of the pairs.
struct TrainingSignature {
  /// The mean score of the cases' rows and of the controls'. They serve where the rows have too few different
  /// values to be told apart.
  std::array<double, 2> means{};
  /// Sorted, and padded to a fixed number with digests of nothing.
  std::vector<std::uint32_t> pairs = {};
  /// The chance that a new subject has the very values of a given training row.
  double coincidence = 0;
};

/// `scores` are the model's own for the sample.
TrainingSignature sign_training_rows(const Model& model, const Sample& sample, const Vector& scores);

/// Whether some or all of these rows were among the model's training rows. `values` has a column for each of
/// its terms, in their order, and the cases' rows first.
bool has_training_rows(const Model& model, const Matrix& values, Index cases);
bool has_training_rows(const Model& model, const Sample& sample);
/// The same for the rows that its risk was last recalibrated on.
bool has_recalibration_rows(const Model& model, const Sample& sample);

/// A recalibration on a new clinic's subjects.
struct RiskUpdate {
  /// The file's name, without its folder.
  std::string source;
  std::size_t cases = 0;
  std::size_t controls = 0;
  bool is_cohort = false;
  bool changed_slope = false;
  /// The intercept and the slope before it. Empty if there was no risk.
  std::optional<std::array<double, 2>> before = {};
  TrainingSignature rows = {};
};

/// risk = 1 / (1 + exp(-(intercept + slope * score))), where the disease has this prevalence.
struct RiskCalibration {
  /// A published formula may not state it.
  std::optional<double> prevalence = {};
  double intercept = 0;
  double slope = 0;
  /// The latest is last.
  std::vector<RiskUpdate> updates = {};

  [[nodiscard]] double at(double score) const;
};

using OptionValue = std::variant<double, std::string, std::vector<std::string>>;

/// score = intercept + the sum of coefficient * rule(marker). A score above the threshold is called a case.
struct Model {
  /// Only the markers that it uses.
  std::vector<Term> terms;
  /// If the terms are computed, the columns that they come from. Only their names, stand-ins and ranges
  /// count.
  std::vector<Term> inputs;
  double intercept = 0;
  double threshold = 0;
  /// The threshold differs between subjects: the last term, whose coefficient is 0, is added to it.
  bool threshold_varies = false;
  std::string threshold_rule;
  /// A second, lower threshold. A score up to it is low, one above `threshold` is high, and any other is
  /// intermediate.
  std::optional<double> low_threshold;
  std::string low_threshold_rule;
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

  /// The terms' names.
  [[nodiscard]] std::vector<std::string> markers() const;
  /// What is read from new data: the inputs, or else the terms themselves.
  [[nodiscard]] const std::vector<Term>& columns() const { return inputs.empty() ? terms : inputs; }
  [[nodiscard]] std::vector<std::string> column_names() const;
  /// Whether a missing value gets a stand-in.
  [[nodiscard]] bool fills_gaps() const { return !terms.empty() && terms.front().rule.if_missing; }
  /// From a column for each of `columns()` to one for each term. A term with no result, such as the log of 0,
  /// is infinite.
  [[nodiscard]] Matrix term_values(Matrix cells) const;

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
  /// The scores less any part of the threshold that varies. A row is called a case if this is above
  /// `threshold`.
  [[nodiscard]] Vector against_threshold(const Matrix& values, const std::vector<std::string>& names) const;
  [[nodiscard]] Vector against_threshold(const Sample& sample) const {
    return against_threshold(sample.markers(), sample.names());
  }
  [[nodiscard]] bool calls_case(double score) const { return score > threshold; }
};

inline constexpr std::array zone_names{"low", "intermediate", "high"};

/// A formula from a paper.
struct Definition {
  /// Such as "-12 + 2.38*log(HE4) + 0.0626*log(CA125)".
  std::string score;
  /// A number, or an expression of the columns.
  std::string threshold;
  /// Each is "COLUMN=A,B": all the labels of a text column.
  std::vector<std::string> levels = {};
  /// The score is the log odds of disease, so the model also gives a risk.
  bool log_odds = false;
  std::optional<double> prevalence = {};
  TargetOptions target = {};
  std::optional<double> low_threshold = {};
};

Model define_model(const Definition& definition);

// The JSON model file, which docs/model-file.md describes.

inline constexpr int model_format_version = 2;
inline constexpr std::size_t largest_model_file = std::size_t{256} << 20U;

std::string write_model(const Model& model);

/// `source` names the file in errors.
Model parse_model(std::string_view text, const std::string& source);

}  // namespace rocsmith
