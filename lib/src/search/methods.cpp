#include "rocsmith/search/methods.hpp"

#include "rocsmith/search/logistic_regression.hpp"

namespace rocsmith {
namespace {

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
      {"auto", "logs, shrinkage and a smooth objective, all learned from the data", fit_auto, false, true},
      {"best-marker", "the best single marker for the target", best_marker},
      {"lda", "Su and Liu's linear discriminant", fit_discriminant},
      {"ridge", "logistic regression with a tuned ridge penalty",
       [](const MethodProblem& problem) { return tuned_ridge(problem.design, problem.execution).solution; },
       true},
      {"lasso", "logistic regression with a tuned lasso penalty",
       [](const MethodProblem& problem) {
         return tuned_lasso(problem.design, problem.random, problem.execution).solution;
       },
       true},
      {"forest", "a random forest; for `compare` only", {}},
  };
  return table;
}

}  // namespace rocsmith
