#include "search/likelihood/logistic_regression.hpp"
#include "search/likelihood/newton.hpp"
#include "search/panel.hpp"

namespace rocsmith {

std::vector<Index> select_by_likelihood(const Design& design, Index most, const Execution& execution) {
  std::vector<Index> chosen;
  for (Index j = 0; j < design.markers(); ++j) {
    if (design.scalings()[j].kept) chosen.push_back(j);
  }
  // A weak prior keeps every step defined once the classes separate.
  const Vector priors = design.sds().cwiseAbs2() / (separation_prior_sd * separation_prior_sd);
  while (std::ssize(chosen) < most) {
    const Index k = std::ssize(chosen);
    const Design panel = design.with_markers(chosen);
    const NewtonProblem problem{panel.values(), design.cases(), design.weights(), priors(std::span(chosen)),
                                1e-8};
    const NewtonFit fit = newton_fit(problem, {}, execution);
    Likelihood likelihood(problem);
    likelihood.move_to(fit.coefficients);

    // Each candidate's information, less what the intercept and the chosen markers already explain.
    const Vector& curvatures = likelihood.curvatures();
    Matrix shared(k + 1, design.markers());
    shared.row(0) = design.per_marker(curvatures);
    for (Index m = 0; m < k; ++m)
      shared.row(m + 1) = design.per_marker(curvatures.cwiseProduct(panel.values().col(m)));
    fit.information_factor.triangularView<Eigen::Lower>().solveInPlace(shared);
    const Vector pulls = design.per_marker(likelihood.slopes());
    Index best = -1;
    double greatest = 0;
    for (Index j = 0; j < design.markers(); ++j) {
      const double information =
          design.values().col(j).cwiseAbs2().dot(curvatures) - shared.col(j).squaredNorm() + priors[j];
      const double gain = pulls[j] * pulls[j] / information;
      if (gain <= greatest * (1 + 1e-9) || pulls[j] * design.scalings()[j].sign < 0 ||
          std::ranges::count(chosen, j) > 0)
        continue;
      greatest = gain;
      best = j;
    }
    if (best < 0) break;
    chosen.push_back(best);
  }
  return chosen;
}

}  // namespace rocsmith
