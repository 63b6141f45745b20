#pragma once

#include "rocsmith/validate/compare.hpp"

// How many subjects the next study needs.
namespace rocsmith {

struct SizeOptions {
  /// A measure; or "calls", for the sensitivity and specificity at a frozen threshold; or "difference",
  /// between two tests on the same subjects; or "model", to develop one.
  TargetOptions target;
  /// Two for "calls" and for "difference".
  std::vector<double> expected;
  /// Two for "calls".
  std::vector<double> null;
  std::optional<double> power;
  /// In place of the power: how wide the interval should be.
  std::optional<double> width;
  std::optional<double> controls_per_case;
  std::optional<double> level;
  /// The SD of the cases' scores over the controls', on a scale on which both are normal.
  std::optional<double> sd_ratio;
  /// Between two tests' scores, within a class.
  std::optional<double> correlation;
  /// For a model.
  std::optional<int> parameters;
  std::optional<double> prevalence;
  std::optional<double> r_squared;
  std::uint64_t seed = default_seed;
};

struct StudySize {
  enum class Kind { measure, calls, difference, model };
  /// The power, or the width, with this many cases.
  struct Point {
    std::size_t cases;
    double value;
  };

  Kind kind = Kind::measure;
  Target target;
  /// With every default that applies filled in.
  SizeOptions options;
  std::size_t cases = 0;
  std::size_t controls = 0;
  /// The power, or the mean width, at that size.
  double achieved = 0;
  /// How many studies were simulated to find it. With none, it is exact or from large-sample theory.
  int simulated = 0;
  std::vector<Point> curve;
  /// For a model, the subjects that each of Riley's criteria needs: for shrinkage, for optimism, and for the
  /// overall risk.
  std::array<std::size_t, 3> criteria{};
};

StudySize size_study(const SizeOptions& options, const Execution& execution);

struct PilotOptions : MethodOptions {
  /// As in a comparison. Default: "auto".
  std::optional<std::string> method;
  std::optional<double> level;
};

/// How a whole procedure does on new subjects, by how many it was fitted to.
struct LearningCurve {
  struct Point {
    double subjects;
    Estimate value;
  };
  struct Forecast : Point {
    int times;
    /// Over a fit to the pilot's own subjects.
    Estimate gain;
  };

  Target target;
  std::string method;
  double level = 0;
  int folds = 0;
  int repeats = 0;
  std::vector<Point> measured;
  /// For 1, 2 and 4 times the pilot's subjects.
  std::vector<Forecast> forecasts;
  std::vector<std::string> notes;
};

LearningCurve learning_curve(const Sample& sample, const PilotOptions& options, const Execution& execution);

}  // namespace rocsmith
