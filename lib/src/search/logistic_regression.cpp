#include "rocsmith/search/logistic_regression.hpp"

#include <Eigen/Cholesky>

#include "search/newton.hpp"
#include "search/row_space.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

Solution to_solution(const Design& design, const NewtonFit& fit, Vector weights) {
  Solution solution{std::move(weights), fit.log_likelihood / design.subjects(), fit.stop, fit.evaluations,
                    fit.coefficients[0]};
  for (const Index marker : fit.aliased)
    solution.unused.push_back({marker, UnusedMarker::Reason::combination});
  return solution;
}

}  // namespace

Solution fit_ridge(const Design& design, double penalty, const Execution& execution) {
  if (design.markers() <= design.rows()) {
    const NewtonFit fit =
        newton_fit({design.values(), design.cases(), design.weights(), penalty * design.sds().cwiseAbs2()},
                   {}, execution);
    return to_solution(design, fit, fit.coefficients.tail(design.markers()));
  }
  const RowSpace space(design.values(), design.sds());
  const Index rank = space.coordinates().cols();
  const NewtonFit fit =
      newton_fit({space.coordinates(), design.cases(), design.weights(), Vector::Constant(rank, penalty)}, {},
                 execution);
  return to_solution(design, fit, space.to_weights(fit.coefficients.tail(rank)));
}

Solution fit_logistic(const Design& design, const Execution& execution) {
  NewtonFit fit;
  Vector weights;
  if (design.markers() <= design.rows()) {
    fit = newton_fit({design.values(), design.cases(), design.weights()}, {}, execution);
    weights = fit.coefficients.tail(design.markers());
  } else {
    const RowSpace space(design.values(), design.sds());
    fit = newton_fit({space.coordinates(), design.cases(), design.weights()}, {}, execution);
    weights = space.to_weights(fit.coefficients.tail(space.coordinates().cols()));
    fit.aliased.clear();
  }
  if (fit.separation == Separation::none) return to_solution(design, fit, std::move(weights));
  Solution penalised = fit_ridge(design, 1 / (separation_prior_sd * separation_prior_sd), execution);
  penalised.separation = fit.separation;
  penalised.evaluations += fit.evaluations;
  return penalised;
}

Solution newton_search(const Problem& problem) { return fit_logistic(problem.design, problem.execution); }

}  // namespace rocsmith
