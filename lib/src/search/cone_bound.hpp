#pragma once

#include <memory>

#include "rocsmith/search/optimizer.hpp"

namespace rocsmith {

/// The rows outside one fold, or all the rows if `folds` is null.
struct TrainingRows {
  const std::vector<int>* folds = nullptr;
  int fold = 0;

  [[nodiscard]] bool has(Index row) const { return folds == nullptr || (*folds)[row] != fold; }
  [[nodiscard]] std::vector<Index> list(Index rows) const;
};

/// Bounds a rank objective over a cone of weights. Scores are linear in the weights, so a control that leads
/// a case at every corner of the cone leads it throughout. That does not depend on the other rows, so the
/// folds share most of the work. One per thread.
class ConeBound {
 public:
  virtual ~ConeBound() = default;

  /// The panel must outlive its use.
  virtual void start(std::span<const Index> panel) = 0;
  /// Stores a direction under a number of the caller's choosing, as low as it can be.
  virtual void set_corner(std::size_t corner, Values weights) = 0;

  /// After this, `value` is at least the objective anywhere in the cone.
  virtual void look_within(std::span<const std::size_t> corners) = 0;
  /// After this, `value` is at most the objective at these weights.
  virtual void look_at(Values weights) = 0;
  /// On one of the sets of rows.
  [[nodiscard]] virtual double value(std::size_t set) = 0;

  /// For another thread.
  [[nodiscard]] virtual std::unique_ptr<ConeBound> copy() const = 0;
};

/// Looks at every pair of a case and a control, and so is tight even with ties. Needs a window, and rows
/// without weights.
std::unique_ptr<ConeBound> bound_by_pairs(const Design& design, const RankObjective& objective,
                                          std::span<const TrainingRows> sets);

/// Gives each case its highest score in the cone and each control its lowest, in time linear in the rows.
std::unique_ptr<ConeBound> bound_by_ranges(const Design& design, const RankObjective& objective,
                                           std::span<const TrainingRows> sets);

}  // namespace rocsmith
