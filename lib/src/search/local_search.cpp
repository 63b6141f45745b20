#include "search/local_search.hpp"

#include <nlopt.h>

#include <array>
#include <cmath>
#include <exception>
#include <new>
#include <utility>

namespace rocsmith {
namespace {

// In the order of Algorithm.
constexpr std::array nlopt_algorithms{
    NLOPT_LD_LBFGS,      NLOPT_LD_SLSQP, NLOPT_LD_MMA,    NLOPT_LD_TNEWTON_PRECOND_RESTART,
    NLOPT_LN_NELDERMEAD, NLOPT_LN_SBPLX, NLOPT_LN_COBYLA, NLOPT_LN_BOBYQA};

/// NLopt works on the displacement from the start in units of `step`, and on the gain in a matching unit. Its
/// gradient methods take their first step at the gradient's own length, which this makes a sensible one.
struct Run {
  const Function& function;
  const Vector& start;
  double step;
  nlopt_opt optimizer;
  LocalOptimum best{start, -HUGE_VAL};
  double value_unit = 1;
  double slope_at_best = 0;
  std::exception_ptr failure = nullptr;
  Vector first_gradient = {};

  double evaluate(const Vector& point, Vector* gradient) {
    const double value = function(point, gradient);
    ++best.evaluations;
    if (value > best.value) {
      best.value = value;
      best.point = point;
      if (gradient != nullptr) slope_at_best = gradient->norm();
    }
    return value;
  }

  static double callback(unsigned size, const double* x, double* slopes, void* data) {
    Run& run = *static_cast<Run*>(data);
    try {
      const Eigen::Map<const Vector> displacement(x, size);
      if (!displacement.allFinite()) return -HUGE_VAL;
      Vector gradient = std::exchange(run.first_gradient, Vector());
      const bool known = gradient.size() > 0 && displacement.isZero(0);
      const double value =
          known ? run.best.value
                : run.evaluate(run.start + run.step * displacement, slopes != nullptr ? &gradient : nullptr);
      if (slopes != nullptr) Eigen::Map<Vector>(slopes, size) = gradient * (run.step / run.value_unit);
      return value / run.value_unit;
    } catch (...) {
      run.failure = std::current_exception();
      nlopt_force_stop(run.optimizer);
      return 0;
    }
  }
};

}  // namespace

LocalOptimum maximise(const Function& function, const Vector& start, const LocalLimits& limits) {
  const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> owner(
      nlopt_create(nlopt_algorithms.at(static_cast<std::size_t>(limits.algorithm)), start.size()),
      nlopt_destroy);
  nlopt_opt optimizer = owner.get();
  if (optimizer == nullptr) throw std::bad_alloc();
  Run run{function, start, limits.step, optimizer};
  if (limits.algorithm < Algorithm::nelder_mead) {
    run.evaluate(start, &run.first_gradient);
    run.value_unit = run.slope_at_best * limits.step;
    if (!(run.value_unit > limits.tolerance * 1e-3)) return run.best;
    nlopt_set_ftol_abs(optimizer, limits.tolerance / run.value_unit);
    nlopt_set_vector_storage(optimizer, 20);
  } else {
    // On a step function the value often stands still while the search is far from done.
    nlopt_set_xtol_abs1(optimizer, 0.1 * std::sqrt(limits.tolerance) / limits.step);
    nlopt_set_initial_step1(optimizer, 1);
  }
  nlopt_set_max_objective(optimizer, Run::callback, &run);
  nlopt_set_maxeval(optimizer, limits.evaluations);
  if (limits.lower.size() > 0) {
    nlopt_set_lower_bounds(optimizer, Vector((limits.lower - start) / limits.step).data());
    nlopt_set_upper_bounds(optimizer, Vector((limits.upper - start) / limits.step).data());
  }
  Vector displacement = Vector::Zero(start.size());
  double value = 0;
  const nlopt_result result = nlopt_optimize(optimizer, displacement.data(), &value);
  if (run.failure) std::rethrow_exception(run.failure);
  if (result == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
  if (result == NLOPT_MAXEVAL_REACHED) run.best.stop = Stop::evaluation_limit;
  // A line search also fails at an optimum, where rounding hides any gain.
  if (result < 0 && result != NLOPT_ROUNDOFF_LIMITED && run.slope_at_best > 1e-4)
    run.best.stop = Stop::stalled;
  return run.best;
}

}  // namespace rocsmith
