#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// Something to maximise. It sees scores only, never the markers, and may be called from several threads.
class Objective {
 public:
  virtual ~Objective() = default;

  [[nodiscard]] virtual double value(const Scores& scores) const = 0;
};

/// One number for each score.
struct PerScore {
  MutableValues cases;
  MutableValues controls;

  static PerScore split(MutableValues values, std::size_t cases) {
    return {values.first(cases), values.subspan(cases)};
  }
  [[nodiscard]] bool wanted() const { return !cases.empty(); }
};

/// An objective with derivatives. If it is scale-free, its scores arrive already divided by the bandwidth.
class SmoothObjective : public Objective {
 public:
  /// Writes the derivative by each score, unless `derivatives` is empty.
  [[nodiscard]] virtual double evaluate(const Scores& scores, PerScore derivatives) const = 0;

  [[nodiscard]] double value(const Scores& scores) const final { return evaluate(scores, {}); }
};

/// Where a case stands among the controls.
struct Placement {
  double controls_above;
  double controls_tied;
  double weight;
};

/// An objective that depends only on the order of cases and controls, and never falls when a case moves up.
/// That is what the exact and global searches need.
class RankObjective : public Objective {
 public:
  /// For a mirrored window, the placements are those of the mirrored scores.
  [[nodiscard]] virtual double value_of_placements(std::span<const Placement> placements,
                                                   double controls) const = 0;

  /// If the objective is the measure of a window, each case counts separately, and searches are much faster.
  [[nodiscard]] virtual std::optional<RocWindow> window() const { return std::nullopt; }

  /// A smooth stand-in that leads uphill from around these scores.
  [[nodiscard]] virtual std::unique_ptr<SmoothObjective> guide(const Scores& scores) const = 0;
};

struct ObjectiveEntry {
  std::string name;
  std::string summary;
  /// The measure that it is or smooths, which also says which parts of the range it reads.
  std::optional<Measure> measure;
  /// Whether `make` returns a SmoothObjective.
  bool smooth = false;
  /// ROC objectives ignore the score's scale, so its spread is held at 1. A likelihood takes an intercept
  /// instead.
  bool scale_free = true;
  /// The default bandwidth falls as the number of subjects to this power.
  double bandwidth_power = 0;
  std::function<std::unique_ptr<Objective>(const OperatingRange&)> make;
  /// It is logistic regression's likelihood, which Newton's method maximises directly.
  bool is_logistic = false;

  [[nodiscard]] bool has_bandwidth() const { return smooth && scale_free; }
};

/// Copy it and add a row to register an objective of your own.
const std::vector<ObjectiveEntry>& built_in_objectives();

}  // namespace rocsmith
