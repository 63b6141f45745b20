#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"
#include "rocsmith/objective/objective.hpp"
#include "rocsmith/search/design.hpp"

namespace rocsmith {

/// Each is used by some optimizers only, and has its default there.
struct SearchOptions {
  /// The sigmoid's scale, as a share of the score's spread.
  std::optional<double> bandwidth;
  std::optional<int> starts;
  std::optional<int> grid_points;
  /// Multiplies the work of the global search.
  std::optional<double> effort;
  /// The work that a proof may take, in millions of pair comparisons. Not seconds, which would not reproduce.
  std::optional<double> budget;
  /// Taken from a smooth objective: ridge / 2 times the sum of squared coefficients per SD, and lasso times
  /// the sum of their sizes. For the likelihood these are glmnet's lambda.
  std::optional<double> ridge;
  std::optional<double> lasso;
};

/// 1 for an objective that has none.
double bandwidth_for(const ObjectiveEntry& entry, const SearchOptions& options, double subjects);

/// Everything that an optimizer is given. The design has two or more markers, none constant or repeated.
struct Problem {
  const Design& design;
  const ObjectiveEntry& entry;
  const Objective& objective;
  const SearchOptions& options;
  RandomStream random;
  const Execution& execution;

  [[nodiscard]] Problem on(const Design& other) const {
    return {other, entry, objective, options, random, execution};
  }
  [[nodiscard]] double bandwidth() const { return bandwidth_for(entry, options, design.subjects()); }
};

enum class Stop {
  /// No other linear combination does better on these rows.
  proven,
  /// At a local optimum; for the likelihood, the only one.
  converged,
  /// A search with no stopping test ran its course.
  finished,
  budget_spent,
  evaluation_limit,
  stalled,
};

std::string describe(Stop stop);
inline bool is_failure(Stop stop) { return stop == Stop::evaluation_limit || stop == Stop::stalled; }

enum class Separation { none, quasi_complete, complete };

struct PathStep {
  Index marker;
  double value;
};

struct UnusedMarker {
  enum class Reason { constant, repeated, combination, wrong_sign };

  Index marker;
  Reason reason;
  /// The earlier marker that a repeated one repeats.
  Index original = -1;
};

struct Solution {
  /// On the design's scale. Under a bandwidth, they give the score a spread of 1.
  Vector weights;
  double value = 0;
  Stop stop = Stop::finished;
  std::int64_t evaluations = 0;
  double intercept = 0;

  /// From a proof that ran out of budget: no combination does better than this.
  std::optional<double> upper_bound = {};
  /// From the exact two-marker search: how wide the optimal arc is.
  std::optional<double> arc_degrees = {};
  /// If the classes are separated, the likelihood has no maximum and was penalised.
  Separation separation = Separation::none;
  std::vector<PathStep> path = {};
  std::vector<UnusedMarker> unused = {};
  /// From a method that tunes itself: what it chose, as numbers and in words.
  std::map<std::string, double> chosen = {};
  std::vector<std::string> account = {};
  /// The likelihood had no single maximum, so Newton's method stood in for the optimizer that was asked for.
  bool by_newton = false;

  /// For a search that saw only some of the markers, and so proved nothing about the rest.
  void withdraw_proof() {
    if (stop == Stop::proven || stop == Stop::budget_spent) stop = Stop::finished;
    upper_bound.reset();
  }
};

struct OptimizerEntry {
  std::string name;
  std::string summary;
  /// What it serves, in words that follow "it needs".
  std::string needs;
  std::function<bool(const ObjectiveEntry&, const Objective&, Index markers)> serves;
  /// Which search options, such as "--starts", it reads for this objective and marker count.
  std::function<std::vector<std::string>(const ObjectiveEntry&, Index markers)> reads;
  std::function<Solution(const Problem&)> run;
  /// It can give a marker no weight, so --keep has an effect.
  bool may_drop_markers = false;
};

/// Copy it and add a row to register an optimizer of your own.
const std::vector<OptimizerEntry>& built_in_optimizers();

/// The optimizer called `name`, or else the best for the objective. A pairing that cannot work is refused.
const OptimizerEntry& choose_optimizer(const std::vector<OptimizerEntry>& optimizers,
                                       const std::optional<std::string>& name, const ObjectiveEntry& entry,
                                       const Objective& objective, Index markers);

/// Runs an optimizer; a lone marker needs none.
Solution solve(const OptimizerEntry& optimizer, const Problem& problem);

}  // namespace rocsmith
