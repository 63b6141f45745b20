#include "search/likelihood/logistic_regression.hpp"

#include "search/likelihood/newton.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

/// For a long table, the fit to every sixteenth row, which halves the steps that all the rows must take.
Vector warm_start(const Design& design, const Execution& execution) {
  if (std::min(design.cases(), design.rows() - design.cases()) <
      design.limits().warm_start + 1000 * design.markers())
    return {};
  std::vector<Index> rows;
  for (Index row = 0; row < design.rows(); row += 16) rows.push_back(row);
  const Design few = design.with_rows(rows);
  const NewtonFit fit = newton_fit({few.values(), few.cases(), few.weights(), {}, 1e-3}, {}, execution);
  return fit.stop == Stop::converged && fit.aliased.empty() && fit.coefficients.norm() < 20 ? fit.coefficients
                                                                                            : Vector();
}

}  // namespace

Solution to_solution(const Design& design, const Coordinates& space, const NewtonFit& fit) {
  Solution solution{space.to_weights(fit.coefficients.tail(fit.coefficients.size() - 1)),
                    fit.log_likelihood / design.subjects(), fit.stop, fit.evaluations, fit.coefficients[0]};
  for (const Index marker : fit.aliased)
    solution.unused.push_back({marker, UnusedMarker::Reason::combination});
  return solution;
}

Solution fit_logistic(const Design& design, const Execution& execution) {
  const Coordinates space(design);
  NewtonFit fit = newton_fit({space.values(), design.cases(), design.weights()},
                             warm_start(design, execution), execution);
  if (space.is_reduced()) fit.aliased.clear();
  if (fit.separation == Separation::none) return to_solution(design, space, fit);
  const Vector prior = space.unit_penalties() / (separation_prior_sd * separation_prior_sd);
  Solution penalised = to_solution(
      design, space, newton_fit({space.values(), design.cases(), design.weights(), prior}, {}, execution));
  penalised.separation = fit.separation;
  penalised.evaluations += fit.evaluations;
  return penalised;
}

Solution newton_search(const Problem& problem) {
  const double ridge = problem.options.ridge.value_or(0);
  const double lasso = problem.options.lasso.value_or(0);
  if (lasso > 0) return fit_lasso(problem.design, lasso, ridge, problem.execution);
  return ridge > 0 ? fit_ridge(problem.design, ridge, problem.execution)
                   : fit_logistic(problem.design, problem.execution);
}

}  // namespace rocsmith
