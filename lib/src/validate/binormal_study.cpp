#include "validate/binormal_study.hpp"

#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/tools/roots.hpp>
#include <numbers>

#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith {
namespace {

double binormal_value(const RocWindow& window, double shift, double sd_ratio) {
  if (window.is_whole()) return normal_below(shift / std::hypot(1, sd_ratio));
  const auto height = [&](double along) {
    return normal_below(window.mirrored ? shift + sd_ratio * normal_quantile(along)
                                        : (shift + normal_quantile(along)) / sd_ratio);
  };
  return window.is_point()
             ? height(window.to)
             : boost::math::quadrature::gauss<double, 30>::integrate(height, window.from, window.to);
}

}  // namespace

double normal_quantile(double share) { return critical_value(2 * share - 1); }
double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

BinormalStudy::BinormalStudy(const StudySize& plan) : options_(plan.options), target_(plan.target) {
  target_.shown = {target_.measure};
  const RocWindow window = window_of(target_.measure, target_.range).value();
  const double sd_ratio = options_.sd_ratio.value();
  for (const double expected : options_.expected) {
    const auto excess = [&](double shift) { return binormal_value(window, shift, sd_ratio) - expected; };
    const double far = 20 * std::max(1.0, sd_ratio);
    shifts_.push_back(boost::math::tools::bisect(excess, -far, far, [](double a, double b) {
                        return b - a < 1e-10;
                      }).first);
  }
}

Matrix BinormalStudy::noise(Index rows, RandomStream random) const {
  Matrix values(rows, std::ssize(shifts_));
  for (Index row = 0; row < rows; ++row) {
    for (double& value : values.row(row)) value = random.normal();
  }
  if (const auto correlation = options_.correlation)
    values.col(1) = *correlation * values.col(0) + std::sqrt(1 - *correlation * *correlation) * values.col(1);
  return values;
}

Estimate BinormalStudy::analyse(Matrix scores, Index cases, const Execution& execution) const {
  scores.topRows(cases) *= options_.sd_ratio.value();
  scores.topRows(cases).rowwise() += as_vector(shifts_).transpose();
  const Sample sample(std::move(scores), cases, std::vector<std::string>(shifts_.size()));
  const ScoreTests tests(sample, target_, {options_.level, {}}, 0);
  const auto analysis = [&](Index j) {
    return tests.analyse(Scores::split(column(sample.markers(), j), cases), false, execution);
  };
  return shifts_.size() == 1 ? analysis(0).figures[0] : tests.differences(analysis(0), analysis(1))[0];
}

double BinormalStudy::variance_per_case(const Execution& execution) const {
  // Each class's values are moved to the normal quantiles of their ranks, which leaves almost no sampling
  // error.
  const double ratio = options_.controls_per_case.value();
  const auto cases = static_cast<Index>(30'000 / std::sqrt(ratio));
  const auto controls = static_cast<Index>(30'000 * std::sqrt(ratio));
  Matrix scores = noise(cases + controls, RandomStream(options_.seed).fork("large"));
  for (Index j = 0; j < scores.cols(); ++j) {
    for (const auto& [first, size] : {std::pair(Index{0}, cases), {cases, controls}}) {
      std::vector<std::uint32_t> order;
      kernels::order_ascending(column(scores, j).subspan(first, size), order);
      for (Index k = 0; k < size; ++k)
        scores(first + order[k], j) =
            normal_quantile((static_cast<double>(k) + 0.5) / static_cast<double>(size));
    }
  }
  return std::pow(analyse(std::move(scores), cases, execution).se.value_or(0), 2) *
         static_cast<double>(cases);
}

BinormalStudy::Outcome BinormalStudy::simulate(Index cases, Index controls, int studies,
                                               const Execution& execution) const {
  Eigen::ArrayXXd outcomes(studies, 2);
  const Execution alone = execution.alone();
  execution.for_each("simulating studies", studies, [&](std::size_t k) {
    // Each class has its own stream, so that a slightly larger study has nearly the same subjects.
    const RandomStream random = RandomStream(options_.seed).fork(k);
    Matrix scores(cases + controls, shifts_.size());
    scores << noise(cases, random.fork("cases")), noise(controls, random.fork("controls"));
    const Estimate found = analyse(std::move(scores), cases, alone);
    outcomes.row(static_cast<Index>(k)) << (!options_.null.empty() && found.lower > options_.null[0] ? 1 : 0),
        found.upper.value_or(0) - found.lower.value_or(0);
  });
  return {outcomes.col(0).mean(), outcomes.col(1).mean()};
}

}  // namespace rocsmith
