#include "validate/logistic_inference.hpp"

#include <Eigen/Cholesky>
#include <boost/math/special_functions/beta.hpp>
#include <numeric>

#include "roc/intervals.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "validate/wald.hpp"

namespace rocsmith {
namespace {

// Subjects of the smaller class for each coefficient. With fewer, the likelihood ratio runs larger than
// chi-squared.
constexpr double enough_for_plain_test = 10;
constexpr double enough_for_any_test = 3;
constexpr Index most_for_correction = 100;

/// A column of ones, and then the markers' on a scale at which sums of squares lose no digits.
struct Regressors {
  explicit Regressors(const Matrix& values)
      : x(values.rows(), values.cols() + 1), to_own_units(Matrix::Identity(x.cols(), x.cols())) {
    x.col(0).setOnes();
    for (Index j = 1; j < x.cols(); ++j) {
      const double mean = values.col(j - 1).mean();
      x.col(j) = values.col(j - 1).array() - mean;
      const double scale = 1 / x.col(j).cwiseAbs().maxCoeff();
      x.col(j) *= scale;
      to_own_units(j, j) = scale;
      to_own_units(0, j) = -mean * scale;
    }
  }

  Matrix x;
  Matrix to_own_units;
};

Vector risks_of(const Vector& log_odds) { return 1 / (1 + (-log_odds.array()).exp()); }

/// How far the mean of twice the log-likelihood ratio against the true model exceeds the number of
/// coefficients (Cordeiro 1983).
double excess_of_mean(const Matrix& values, const Vector& risks) {
  const Matrix x = Regressors(values).x;
  const Vector second = risks.array() * (1 - risks.array());
  const Vector third = second.array() * (1 - 2 * risks.array());
  const Vector fourth = second.array() * (1 - 6 * second.array());
  const Matrix unit = weighted_gram(x, view(second)).llt().matrixL().solve(x.transpose()).transpose();
  const Vector leverages = unit.rowwise().squaredNorm();
  double cubes = 0;
  for (Index j = 0; j < unit.cols(); ++j)
    cubes += weighted_gram(unit, view(Vector(third.cwiseProduct(unit.col(j))))).squaredNorm();
  return cubes / 6 + (unit.transpose() * third.cwiseProduct(leverages)).squaredNorm() / 4 -
         fourth.dot(leverages.cwiseAbs2()) / 4;
}

/// A fit, and the markers in it that are neither constant nor combinations of earlier ones.
struct PlainFit {
  PlainFit(const Sample& sample, std::vector<Index> wanted, const Execution& execution) {
    const Design all(sample.with_markers(wanted));
    std::vector<Index> varying;
    for (Index j = 0; j < all.markers(); ++j) {
      if (all.scalings()[j].sd > 0) varying.push_back(j);
    }
    if (varying.empty()) return;
    const Design design = all.with_markers(varying);
    solution = fit_logistic(design, execution);
    log_odds = design.scores(solution.weights).array() + solution.intercept;
    for (Index j = 0; j < design.markers(); ++j) {
      if (std::ranges::count(solution.unused, j, &UnusedMarker::marker) > 0) continue;
      markers.push_back(wanted[varying[j]]);
      coefficients.push_back(solution.weights[j] / design.scalings()[j].scale);
    }
  }

  Solution solution;
  Vector log_odds;
  std::vector<Index> markers;
  std::vector<double> coefficients;
};

/// Rows of one subject are not independent, which the likelihood takes them to be.
void test_by_sandwich(const Sample& terms, const PlainFit& full, NestedTest& test) {
  const auto added = static_cast<Index>(test.degrees_of_freedom);
  const LogisticCovariance covariance = logistic_covariance(terms.with_markers(full.markers), full.log_odds);
  const Vector per_se = covariance.matrix.diagonal().tail(added).cwiseSqrt().cwiseInverse();
  const JointTest wald = wald_test(
      as_vector(full.coefficients).tail(added).cwiseProduct(per_se),
      per_se.asDiagonal() * covariance.matrix.bottomRightCorner(added, added) * per_se.asDiagonal());
  test.chi_squared = wald.chi_squared;
  const double freedom = covariance.degrees_of_freedom;
  test.p = boost::math::ibeta((freedom - static_cast<double>(added) + 1) / 2, static_cast<double>(added) / 2,
                              freedom / (freedom + wald.chi_squared));
  test.reason = "rows are clustered, so this is Wald's test with the sandwich variance";
}

}  // namespace

LogisticCovariance logistic_covariance(const Sample& terms, const Vector& log_odds) {
  const Regressors regressors(terms.markers());
  const Matrix& x = regressors.x;
  const Vector risks = risks_of(log_odds);
  const Vector weights =
      terms.weights().empty() ? Vector::Ones(terms.rows()) : Vector(as_vector(terms.weights()));
  const Vector curvatures = weights.array() * risks.array() * (1 - risks.array());
  const Matrix inverse =
      weighted_gram(x, view(curvatures)).ldlt().solve(Matrix::Identity(x.cols(), x.cols()));
  const Matrix half = regressors.to_own_units * inverse;
  const Clusters clusters(terms);
  if (clusters.count() == clusters.rows()) return {half * regressors.to_own_units.transpose(), HUGE_VAL};
  Matrix sums = Matrix::Zero(static_cast<Index>(clusters.count()), x.cols());
  for (Index row = 0; row < x.rows(); ++row)
    sums.row(clusters.of_row(row)) +=
        weights[row] * ((row < terms.cases() ? 1 : 0) - risks[row]) * x.row(row);
  const auto count = static_cast<double>(clusters.count());
  return {half * weighted_gram(sums, {}) * half.transpose() * (count / (count - 1)), count - 1};
}

NestedTest test_added_markers(const Sample& sample, const std::vector<Index>& base,
                              PreprocessOptions preprocess, const Execution& execution) {
  // Curves are learned from the outcomes, which the test would not allow for.
  if (preprocess.transform == Transform::curve) preprocess.transform = Transform::automatic;
  NestedTest test{.transform = name_of(preprocess.transform)};
  const Clusters clusters(sample);
  const double per_coefficient =
      static_cast<double>(std::min(clusters.with_cases(), clusters.with_controls())) /
      static_cast<double>(sample.marker_count());
  const bool is_clustered = clusters.count() < clusters.rows();
  const bool needs_correction = per_coefficient < enough_for_plain_test;
  if (per_coefficient < enough_for_any_test ||
      (needs_correction && (is_clustered || sample.marker_count() > most_for_correction))) {
    test.reason = "there are too few subjects for so many markers, so only the held-out gain can be judged";
    return test;
  }
  const Sample terms = apply_rules(sample, learn_rules(sample, preprocess)).value_or(sample);
  std::vector<Index> all = base;
  for (Index j = 0; j < sample.marker_count(); ++j) {
    if (std::ranges::count(base, j) == 0) all.push_back(j);
  }
  const PlainFit small(terms, base, execution);
  const PlainFit full(terms, all, execution);
  if (small.markers.empty() || full.markers.size() <= small.markers.size() ||
      full.solution.separation != Separation::none) {
    test.reason = small.markers.empty() ? "the base is constant"
                  : full.solution.separation != Separation::none
                      ? "the markers separate some cases from the controls, so the likelihood has no maximum"
                      : "the markers are combinations of the base";
    return test;
  }
  test.degrees_of_freedom = full.markers.size() - small.markers.size();
  if (is_clustered) {
    test_by_sandwich(terms, full, test);
    return test;
  }
  const auto added = static_cast<double>(test.degrees_of_freedom);
  const double statistic =
      std::max(0.0, 2 * static_cast<double>(sample.rows()) * (full.solution.value - small.solution.value));
  double inflation = 1;
  if (needs_correction) {
    const Vector risks = risks_of(small.log_odds);
    inflation += std::max(0.0, excess_of_mean(terms.with_markers(full.markers).markers(), risks) -
                                   excess_of_mean(terms.with_markers(small.markers).markers(), risks)) /
                 added;
    test.reason = "with under ten subjects of a class for each marker, the p-value has Bartlett's correction";
  }
  test.chi_squared = statistic;
  test.p = chi_squared_p(statistic / inflation, added);
  return test;
}

}  // namespace rocsmith
