#include "rocsmith/validate/sample_size.hpp"

#include <fmt/format.h>

#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <numbers>

#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"
#include "validate/binormal_study.hpp"
#include "validate/size_options.hpp"

namespace rocsmith {
namespace {

constexpr double most_subjects = 1e7;
constexpr std::size_t fewest_of_a_class = 5;
/// Above this many subjects, large-sample theory is as good as a simulation.
constexpr std::size_t most_simulated = 5000;
constexpr int curve_points = 40;

std::size_t controls_for(std::size_t cases, const SizeOptions& options) {
  return static_cast<std::size_t>(
      std::ceil(static_cast<double>(cases) * options.controls_per_case.value() - 1e-9));
}

void refuse_if_vast(double subjects) {
  if (!(subjects <= most_subjects))
    throw InputError(fmt::format("that would take over {:.0f} subjects. Ask for less.", most_subjects));
}

std::size_t rounded_up(double cases, const SizeOptions& options) {
  const double ratio = options.controls_per_case.value();
  refuse_if_vast(cases * (1 + ratio));
  return static_cast<std::size_t>(std::ceil(std::max(cases, fewest_of_a_class / std::min(1.0, ratio))));
}

bool is_enough(double achieved, const SizeOptions& options) {
  return options.width ? achieved <= *options.width : achieved >= options.power.value();
}

template <class Value>
void draw_curve(StudySize& size, Value value_at) {
  for (int step = 1; step <= curve_points; ++step) {
    const std::size_t cases = std::max(fewest_of_a_class, size.cases * 2 * step / curve_points);
    if (size.curve.empty() || size.curve.back().cases < cases) size.curve.push_back({cases, value_at(cases)});
  }
}

/// The power rises with the root of the size, on the probit scale, and the width falls with it.
struct Trend {
  const SizeOptions& options;
  double cases;
  double value;

  [[nodiscard]] double signal(double power) const {
    return std::max(0.1,
                    normal_quantile(std::clamp(power, 0.001, 0.999)) + critical_value(options.level.value()));
  }
  [[nodiscard]] double at(std::size_t other) const {
    const double root = std::sqrt(static_cast<double>(other) / cases);
    return options.width ? value / root
                         : normal_below(signal(value) * root - critical_value(options.level.value()));
  }
  [[nodiscard]] double cases_needed() const {
    return cases *
           std::pow(options.width ? value / *options.width : signal(options.power.value()) / signal(value),
                    2);
  }
};

void size_by_simulation(StudySize& size, const Execution& execution) {
  const SizeOptions& options = size.options;
  const BinormalStudy study(size);
  const double z = critical_value(options.level.value());
  const double gap =
      options.width
          ? 0
          : options.expected[0] - (options.expected.size() > 1 ? options.expected[1] : 0) - options.null[0];
  const double in_theory =
      study.variance_per_case(execution) *
      std::pow(options.width ? 2 * z / *options.width : (z + normal_quantile(options.power.value())) / gap,
               2);
  size.cases = rounded_up(in_theory, options);
  const auto subjects = [&] { return size.cases + controls_for(size.cases, options); };
  const auto simulate = [&](int studies) {
    const auto [power, width] =
        study.simulate(static_cast<Index>(size.cases), static_cast<Index>(controls_for(size.cases, options)),
                       studies, execution);
    size.achieved = options.width ? width : power;
    return Trend{options, static_cast<double>(size.cases), size.achieved};
  };
  if (subjects() > most_simulated) {
    size.achieved =
        Trend{options, in_theory, options.width.value_or(options.power.value_or(0))}.at(size.cases);
  } else {
    size.simulated = options.width ? 500 : subjects() <= 1000 ? 8000 : 3000;
    for (const int studies : {size.simulated / 4, size.simulated / 2})
      size.cases =
          rounded_up(std::clamp(simulate(studies).cases_needed(), 0.5 * static_cast<double>(size.cases),
                                2.0 * static_cast<double>(size.cases)),
                     options);
    // In a small study the power moves in steps, so the size rises until it is reached.
    for (double needed = simulate(size.simulated).cases_needed(); !is_enough(size.achieved, options);
         needed = simulate(size.simulated).cases_needed())
      size.cases = std::clamp(rounded_up(needed, options), size.cases + 1 + size.cases / 100,
                              size.cases + 1 + size.cases / 10);
  }
  const Trend trend{options, static_cast<double>(size.cases), size.achieved};
  draw_curve(size, [&](std::size_t cases) { return trend.at(cases); });
}

Estimate wilson(double right, double subjects, double level) {
  const double share = right / subjects;
  return bounded_estimate(share, std::sqrt(share * (1 - share) / subjects), level, subjects);
}

/// The chance that Wilson's interval lies above the null.
double binomial_power(std::size_t subjects, double expected, double null, double level) {
  const auto size = static_cast<double>(subjects);
  const double needed =
      std::floor(size * null + critical_value(level) * std::sqrt(size * null * (1 - null))) + 1;
  if (needed > size) return 0;
  // A perfect result has an exact bound, which may be the lower.
  const double perfect_fails = wilson(size, size, level).lower > null ? 0 : std::pow(expected, size);
  return boost::math::ibeta(needed, size - needed + 1, expected) - perfect_fails;
}

void size_for_calls(StudySize& size, const Execution& execution) {
  const SizeOptions& options = size.options;
  const double level = options.level.value();
  const auto value_at = [&](std::size_t cases) {
    double value = options.width ? 0 : 1;
    for (const std::size_t k : {0, 1}) {
      const std::size_t subjects = k == 0 ? cases : controls_for(cases, options);
      const Estimate typical =
          wilson(options.expected[k] * static_cast<double>(subjects), static_cast<double>(subjects), level);
      value = options.width ? std::max(value, typical.upper.value() - typical.lower.value())
                            : value * binomial_power(subjects, options.expected[k], options.null[k], level);
    }
    return value;
  };
  for (size.cases = rounded_up(0, options); !is_enough(size.achieved = value_at(size.cases), options);
       execution.check_stop())
    size.cases = rounded_up(static_cast<double>(size.cases) * 1.0002 + 0.5, options);
  draw_curve(size, value_at);
}

/// Cox and Snell's, if the score is normal with the same SD in each class.
double r_squared_at(double auc, double prevalence) {
  const double shift = std::numbers::sqrt2 * normal_quantile(auc);
  const double odds = std::log(prevalence / (1 - prevalence));
  const auto mean_loss = [&](double sign) {
    const auto weighted = [&](double z) {
      return std::exp(-z * z / 2) * std::log1p(std::exp(-sign * odds - shift * (shift / 2 + z)));
    };
    return boost::math::quadrature::gauss<double, 100>::integrate(weighted, -9.0, 9.0) /
           std::sqrt(2 * std::numbers::pi);
  };
  const double null_loss = -prevalence * std::log(prevalence) - (1 - prevalence) * std::log(1 - prevalence);
  return -std::expm1(2 * (prevalence * mean_loss(1) + (1 - prevalence) * mean_loss(-1) - null_loss));
}

/// Riley et al. (2020).
void size_for_model(StudySize& size) {
  constexpr double margin = 0.05;
  SizeOptions& options = size.options;
  const double prevalence = options.prevalence.value();
  const double r_squared =
      *(options.r_squared =
            options.r_squared ? *options.r_squared : r_squared_at(options.expected[0], prevalence));
  const double greatest =
      1 - std::pow(std::pow(prevalence, prevalence) * std::pow(1 - prevalence, 1 - prevalence), 2);
  if (!(r_squared > 0 && r_squared < greatest))
    throw InputError(fmt::format(
        "--r-squared is Cox and Snell's, which at this prevalence lies between 0 and {:.3f}, but it is {}",
        greatest, r_squared));
  const auto for_shrinkage = [&](double shrinkage) {
    return options.parameters.value() / ((shrinkage - 1) * std::log1p(-r_squared / shrinkage));
  };
  const std::array needed{for_shrinkage(0.9), for_shrinkage(r_squared / (r_squared + margin * greatest)),
                          std::pow(1.96 / margin, 2) * prevalence * (1 - prevalence)};
  std::ranges::transform(needed, size.criteria.begin(), [](double subjects) {
    refuse_if_vast(subjects);
    return static_cast<std::size_t>(std::ceil(subjects));
  });
  const std::size_t subjects = std::ranges::max(size.criteria);
  size.cases = static_cast<std::size_t>(std::ceil(static_cast<double>(subjects) * prevalence));
  size.controls = subjects - size.cases;
}

}  // namespace

StudySize size_study(const SizeOptions& options, const Execution& execution) {
  StudySize size = plan_of(options);
  if (size.kind == StudySize::Kind::model) {
    size_for_model(size);
    return size;
  }
  (size.kind == StudySize::Kind::calls ? size_for_calls : size_by_simulation)(size, execution);
  size.controls = controls_for(size.cases, size.options);
  return size;
}

}  // namespace rocsmith
