#include "rocsmith/methods/registry.hpp"

#include "search/likelihood/logistic_regression.hpp"

namespace rocsmith {
namespace {

constexpr const char* auto_account =
    "averaged two Bayesian logistic regressions, one with a common prior for the markers and one with a "
    "prior for each, and then moved the coefficients towards the maximum of a smoothed form of the target, "
    "as far as bootstrap resamples supported (with very many subjects it maximises that form directly)";

Solution best_marker(const MethodProblem& problem) {
  const Design& design = problem.design;
  Solution best{.weights = Vector::Zero(design.markers()), .value = -HUGE_VAL};
  for (const int sign : {1, -1}) {
    for (Index j = 0; j < design.markers(); ++j) {
      if (design.scalings()[j].sign == -sign) continue;
      const Vector scores = design.values().col(j) * sign;
      const double value = problem.target.of(design.by_class(view(scores)));
      ++best.evaluations;
      if (value <= best.value + 1e-13) continue;
      best.value = value;
      best.weights = Vector::Unit(design.markers(), j) * sign;
    }
  }
  return best;
}

}  // namespace

const std::vector<MethodEntry>& built_in_methods() {
  static const std::vector<MethodEntry> table{
      {.name = "auto",
       .summary = "one straight formula, with logs, limits and shrinkage learned from the data",
       .run = fit_auto,
       .transform = "auto",
       .may_drop_markers = true,
       .account = auto_account},
      {.name = "curves",
       .summary = "auto with --transform curve: a learned curve for each marker",
       .run = fit_auto,
       .transform = "curve",
       .may_drop_markers = true,
       .account = auto_account},
      {.name = "best-marker",
       .summary = "the best single marker for the target",
       .run = best_marker,
       .picks_one_marker = true},
      {.name = "lda", .summary = "Su and Liu's linear discriminant", .run = fit_discriminant},
      {.name = "ridge",
       .summary = "logistic regression with a tuned ridge penalty",
       .run =
           [](const MethodProblem& problem) {
             return tuned_ridge(problem.design, problem.execution).solution;
           },
       .gives_log_odds = true,
       .tunes = "--ridge"},
      {.name = "lasso",
       .summary = "logistic regression with a tuned lasso penalty",
       .run =
           [](const MethodProblem& problem) {
             return tuned_lasso(problem.design, problem.random, problem.execution).solution;
           },
       .gives_log_odds = true,
       .may_drop_markers = true,
       .tunes = "--lasso"},
      {.name = "forest",
       .summary = "a random forest; for `compare` only",
       .score = forest_scores,
       .account = "was a random forest of 500 trees"},
  };
  return table;
}

}  // namespace rocsmith
