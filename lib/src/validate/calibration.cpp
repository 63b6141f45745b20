#include <Eigen/Cholesky>
#include <boost/math/tools/roots.hpp>
#include <cmath>

#include "kernels/order.hpp"
#include "kernels/sigmoid.hpp"
#include "roc/intervals.hpp"
#include "roc/spread.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/roc/influence.hpp"
#include "rocsmith/validate/risks.hpp"
#include "search/likelihood/newton.hpp"

namespace rocsmith {
namespace {

using Array = Eigen::ArrayXd;

constexpr std::size_t fewest_to_check = 5;
// Risks count as usable if their odds are surely within this factor on average, and their slope within this
// one.
constexpr double tolerated_odds = 1.5;
constexpr double tolerated_slope = 1.4;

double risk_of(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// The rows as a picture of a population.
class WeightedRows {
 public:
  WeightedRows(const Sample& sample, const Population& population)
      : sample_(sample), population_(population), clusters_(sample) {
    weights = sample.weights().empty() ? Vector::Ones(sample.rows()) : Vector(as_vector(sample.weights()));
    if (population.is_cohort) return;
    const double share = share_of_cases(sample);
    weights.head(sample.cases()) *= population.prevalence / share;
    weights.tail(sample.controls()) *= (1 - population.prevalence) / (1 - share);
  }

  [[nodiscard]] Index cases() const { return sample_.cases(); }
  [[nodiscard]] const Clusters& clusters() const { return clusters_; }
  [[nodiscard]] std::size_t fewest() const {
    return std::min(clusters_.with_cases(), clusters_.with_controls());
  }
  /// The likelihood's own variances hold, as in glm.
  [[nodiscard]] bool is_plain() const {
    return population_.is_cohort && clusters_.count() == clusters_.rows() && sample_.weights().empty();
  }

  /// The outcomes less the risks.
  [[nodiscard]] Array residuals(const Array& risks) const {
    Array result = -risks;
    result.head(cases()) += 1;
    return result;
  }

  /// Of the sums over the rows of these columns, each of which has a mean of 0.
  [[nodiscard]] Matrix covariance(Matrix of_row) const {
    // Where the classes' sizes were fixed, only the spread within them counts.
    for (const auto& [first, size] : {std::pair(Index{0}, cases()), {cases(), sample_.controls()}}) {
      const auto own = weights.segment(first, size);
      if (!population_.is_cohort)
        of_row.middleRows(first, size) -= own * (of_row.middleRows(first, size).colwise().sum() / own.sum());
    }
    return covariance_of(of_row, cases(), clusters_);
  }
  [[nodiscard]] double se(const Array& of_row) const {
    return std::sqrt(std::max(0.0, covariance(of_row.matrix())(0, 0)));
  }

  Vector weights;

 private:
  const Sample& sample_;
  Population population_;
  Clusters clusters_;
};

double shift_of(const WeightedRows& rows, const Vector& log_odds) {
  const double cases = rows.weights.head(rows.cases()).sum();
  const auto [least, greatest] = kernels::extent(view(log_odds));
  const auto excess = [&](double shift) {
    const auto [value, slope] = kernels::sigmoid_sums(view(log_odds), view(rows.weights), -shift);
    return std::pair(value - cases, slope);
  };
  std::uintmax_t most_steps = 300;
  return boost::math::tools::newton_raphson_iterate(excess, std::clamp(0.0, -greatest - 40, 40 - least),
                                                    -greatest - 40, 40 - least, 40, most_steps);
}

/// A logistic regression with an intercept on the columns of `x`.
struct Regression {
  Regression(const WeightedRows& rows, const Matrix& x, const Execution& execution,
             bool with_covariance = true) {
    const NewtonFit fit = newton_fit({x, rows.cases(), view(rows.weights)}, {}, execution);
    if (fit.stop != Stop::converged || fit.separation != Separation::none || !fit.aliased.empty()) return;
    coefficients = fit.coefficients;
    if (!with_covariance) return;
    const Matrix& lower = fit.information_factor;
    const Matrix half =
        lower.triangularView<Eigen::Lower>().solve(Matrix::Identity(lower.rows(), lower.rows()));
    covariance = half.transpose() * half;
    if (rows.is_plain()) return;
    const Array residuals =
        rows.weights.array() *
        rows.residuals(((x * coefficients.tail(x.cols())).array() + coefficients[0]).unaryExpr(&risk_of));
    Matrix of_row(x.rows(), x.cols() + 1);
    of_row << residuals.matrix(), (x.array().colwise() * residuals).matrix();
    covariance = covariance * rows.covariance(std::move(of_row)) * covariance;
  }

  [[nodiscard]] bool exists() const { return coefficients.size() > 0; }

  Vector coefficients;
  Matrix covariance;
};

/// A natural cubic spline's columns: the value, and one for each knot but the last two.
Matrix spline_columns(const Array& values, const std::vector<double>& knots) {
  const auto count = std::ssize(knots);
  Matrix columns(values.size(), std::max<Index>(1, count - 1));
  columns.col(0) = values;
  const auto bend = [&](Index k) -> Array {
    return ((values - knots[k]).max(0).cube() - (values - knots.back()).max(0).cube()) /
           (knots.back() - knots[k]);
  };
  for (Index k = 0; k + 2 < count; ++k)
    columns.col(k + 1) = (bend(k) - bend(count - 2)) / (knots.back() - knots[0]);
  return columns;
}

std::vector<Calibration::Point> smooth_curve(const WeightedRows& rows, const Vector& log_odds,
                                             const std::vector<double>& sorted, double level, double factor,
                                             const Execution& execution) {
  constexpr int points = 60;
  const auto at = [&](double share) {
    return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
  };
  std::vector<double> knots = rows.fewest() < 100 ? std::vector{at(0.1), at(0.5), at(0.9)}
                                                  : std::vector{at(0.05), at(0.35), at(0.65), at(0.95)};
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  const Regression fit(rows, spline_columns(log_odds, knots), execution);
  if (!fit.exists()) return {};
  const Array grid = Array::LinSpaced(points, at(0.01), at(0.99));
  Matrix x(points, fit.coefficients.size());
  x << Vector::Ones(points), spline_columns(grid, knots);
  std::vector<Calibration::Point> curve;
  for (Index k = 0; k < points; ++k) {
    const double value = x.row(k).dot(fit.coefficients);
    const double margin =
        critical_value(level) *
        std::sqrt(factor * std::max(0.0, x.row(k).dot(fit.covariance * x.row(k).transpose())));
    curve.push_back(
        {risk_of(grid[k]), {risk_of(value), {}, risk_of(value - margin), risk_of(value + margin)}});
  }
  return curve;
}

std::vector<Calibration::Point> grouped(const WeightedRows& rows, const Vector& log_odds, const Array& risks,
                                        const std::vector<double>& sorted) {
  const std::size_t count = std::clamp<std::size_t>(rows.fewest() / 8, 2, 10);
  std::vector<double> edges;
  for (std::size_t k = 1; k < count; ++k) edges.push_back(sorted[k * sorted.size() / count]);
  // The weight, the risks and the cases.
  std::vector<Eigen::Array3d> sums(count, Eigen::Array3d::Zero());
  for (Index row = 0; row < log_odds.size(); ++row)
    sums[std::ranges::count_if(edges, [&](double edge) { return edge <= log_odds[row]; })] +=
        rows.weights[row] * Eigen::Array3d(1, risks[row], row < rows.cases() ? 1 : 0);
  std::vector<Calibration::Point> groups;
  for (const Eigen::Array3d& sum : sums) {
    if (sum[0] > 0) groups.push_back({sum[1] / sum[0], {sum[2] / sum[0]}});
  }
  return groups;
}

Estimate on_log_scale(double value, double relative_se, double level) {
  const double spread = std::exp(critical_value(level) * relative_se);
  return {value, value * relative_se, value / spread, value * spread};
}

Calibration::Verdict verdict_on(const Calibration& found) {
  using Verdict = Calibration::Verdict;
  const double limit = std::log(tolerated_odds);
  const bool level_is_close =
      found.intercept.lower > -limit && found.intercept.upper.value_or(HUGE_VAL) < limit;
  const bool slope_is_close =
      found.slope.lower > 1 / tolerated_slope && found.slope.upper.value_or(HUGE_VAL) < tolerated_slope;
  if (!level_is_close && found.intercept.lower > 0) return Verdict::too_low;
  if (!level_is_close && found.intercept.upper.value_or(0) < 0) return Verdict::too_high;
  if (!slope_is_close && found.slope.upper.value_or(1) < 1) return Verdict::too_extreme;
  if (!slope_is_close && found.slope.lower > 1) return Verdict::too_modest;
  return level_is_close && slope_is_close ? Verdict::usable : Verdict::unsure;
}

Calibration calibration_of(const WeightedRows& rows, const Vector& log_odds, const Array& risks, double level,
                           double factor, const Execution& execution) {
  Calibration result;
  if (rows.fewest() < fewest_to_check) {
    result.intercept = result.slope = result.observed_over_expected = result.brier =
        Estimate::unknown("calibration needs at least 5 cases and 5 controls");
    return result;
  }
  const Array weights = rows.weights;
  const double shift = shift_of(rows, log_odds);
  const Array shifted = (log_odds.array() + shift).unaryExpr(&risk_of);
  const double information = (weights * shifted * (1 - shifted)).sum();
  result.intercept = normal_estimate(
      shift,
      rows.is_plain() ? 1 / std::sqrt(information) : rows.se(weights * rows.residuals(shifted)) / information,
      level, 0, -HUGE_VAL, HUGE_VAL);

  const Moments spread = moments(view(log_odds));
  result.slope = Estimate::unknown("every subject has the same risk, or the risks separate the classes");
  if (log_odds.minCoeff() < log_odds.maxCoeff()) {
    const Vector standard = (log_odds.array() - spread.mean) / spread.sd;
    if (const Regression line(rows, standard, execution); line.exists())
      result.slope = normal_estimate(line.coefficients[1] / spread.sd,
                                     std::sqrt(factor * line.covariance(1, 1)) / spread.sd, level, 1,
                                     -HUGE_VAL, HUGE_VAL);
    std::vector<double> sorted(log_odds.begin(), log_odds.end());
    kernels::sort_ascending(sorted);
    result.curve = smooth_curve(rows, log_odds, sorted, level, factor, execution);
    result.groups = grouped(rows, log_odds, risks, sorted);
  }

  const double observed = weights.head(rows.cases()).sum();
  const double ratio = observed / (weights * risks).sum();
  result.observed_over_expected =
      on_log_scale(ratio, rows.se(weights * rows.residuals(ratio * risks)) / observed, level);
  const Array squares = rows.residuals(risks).square();
  const double brier = (weights * squares).sum() / weights.sum();
  result.brier = on_log_scale(
      brier,
      std::sqrt(factor) * rows.se(weights * (squares - brier)) / std::max(1e-300, brier * weights.sum()),
      level);
  result.verdict = verdict_on(result);
  return result;
}

}  // namespace

void RiskCheck::withhold_inference(const std::string& reason) {
  const auto withhold = [&](Estimate& figure) {
    figure = {.estimate = figure.estimate, .reason = figure.estimate ? reason : figure.reason};
  };
  for (Estimate* figure :
       {&calibration.intercept, &calibration.slope, &calibration.observed_over_expected, &calibration.brier})
    withhold(*figure);
  for (Calibration::Point& point : calibration.curve) withhold(point.observed);
  for (NetBenefit& each : net_benefit) {
    for (Estimate* figure : {&each.model, &each.avoided}) *figure = {figure->estimate};
  }
  calibration.verdict = Calibration::Verdict::not_checked;
}

double share_of_cases(const Sample& sample) {
  const Scores classes = Scores::split(column(sample.markers(), 0), sample.cases(), sample.weights());
  return classes.cases.mass() / (classes.cases.mass() + classes.controls.mass());
}

std::optional<std::array<double, 2>> calibration_line(const Sample& sample, const Vector& values,
                                                      const Population& population, bool fits_slope,
                                                      const Execution& execution) {
  const WeightedRows rows(sample, population);
  if (!fits_slope) return {{shift_of(rows, values), 1}};
  if (values.minCoeff() == values.maxCoeff()) return std::nullopt;
  const Moments spread = moments(view(values));
  const Regression line(rows, (values.array() - spread.mean) / spread.sd, execution, false);
  if (!line.exists()) return std::nullopt;
  const double slope = line.coefficients[1] / spread.sd;
  return {{line.coefficients[0] - slope * spread.mean, slope}};
}

RiskCheck check_risks(const Sample& sample, const Vector& log_odds, const Population& population,
                      double level, double variance_factor, const Execution& execution) {
  const Vector risks = log_odds.unaryExpr(&risk_of);
  return {
      population,
      calibration_of(WeightedRows(sample, population), log_odds, risks, level, variance_factor, execution),
      decision_curve(sample, risks, population, level, variance_factor)};
}

}  // namespace rocsmith
