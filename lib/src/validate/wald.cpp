#include "validate/wald.hpp"

#include "core/armadillo.hpp"
#include "roc/intervals.hpp"

namespace rocsmith {

JointTest wald_test(const Vector& estimates, const Matrix& covariance) {
  arma::vec variances;
  arma::mat axes;
  if (!arma::eig_sym(variances, axes, to_armadillo(covariance)) || variances.max() < 1e-20) {
    return {.p = {}, .reason = "the differences do not vary between subjects"};
  }
  const arma::uvec kept = arma::find(variances > 1e-10 * variances.max());
  const arma::vec rotated = axes.cols(kept).t() * to_armadillo(estimates);
  const double statistic = arma::accu(arma::square(rotated) / variances(kept));
  return {statistic, kept.n_elem, chi_squared_p(statistic, static_cast<double>(kept.n_elem)), ""};
}

}  // namespace rocsmith
