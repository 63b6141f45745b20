#include "rocsmith/search/logistic_regression.hpp"
#include "rocsmith/search/methods.hpp"
namespace rocsmith {
Solution fit_auto(const MethodProblem& problem) {
  return tuned_ridge(problem.design, problem.execution).solution;
}
}  // namespace rocsmith
