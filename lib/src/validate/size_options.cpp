#include "validate/size_options.hpp"

#include <fmt/format.h>

#include "core/require.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

using Kind = StudySize::Kind;

void refuse_if(bool is_given, const char* option, const std::string& target) {
  if (is_given)
    throw InputError(fmt::format("{} has no effect on the size for {}", option, in_quotes(target)));
}

void check_model(SizeOptions& options) {
  refuse_if(!options.null.empty() || options.power || options.width || options.level,
            "--null, --power, --width or --level", "model");
  refuse_if(options.controls_per_case || options.sd_ratio, "--controls-per-case or --sd-ratio", "model");
  if (!options.parameters || !options.prevalence ||
      options.expected.size() + (options.r_squared ? 1 : 0) != 1)
    throw InputError(
        "the size for a model needs --parameters, --prevalence, and either the AUC that you --expect or "
        "--r-squared");
  require(*options.parameters >= 1 && *options.parameters <= 1'000'000,
          "--parameters is a count from 1 to 1000000", *options.parameters);
  check_prevalence(options.prevalence);
  for (const double auc : options.expected)
    require(auc > 0.5 && auc < 1, "--expect is the model's AUC, above 0.5 and below 1", auc);
}

void check_values(const StudySize& plan, const std::string& name) {
  const SizeOptions& options = plan.options;
  const double greatest =
      plan.kind == Kind::calls ? 1 : greatest_value(plan.target.measure, plan.target.range);
  if (options.expected.size() != (plan.kind == Kind::measure ? 1U : 2U)) {
    throw InputError(plan.kind == Kind::measure ? "--expect is the one value that you expect the test to have"
                     : plan.kind == Kind::calls
                         ? "--expect is the sensitivity and the specificity, as in 0.9,0.8"
                         : "--expect is the new test's value and the other's, as in 0.85,0.78");
  }
  for (const double value : options.expected) {
    if (!(value > 0 && value < greatest))
      throw InputError(fmt::format("--expect must be above 0 and below {:g} for {}, but it is {}", greatest,
                                   in_quotes(name), value));
  }
  if (options.width)
    return require(*options.width > 0 && *options.width < greatest,
                   "--width must be above 0, and less than the measure's range", *options.width);
  if (options.null.size() != (plan.kind == Kind::calls ? 2U : 1U))
    throw InputError(
        plan.kind == Kind::calls
            ? "--null is the least acceptable sensitivity and specificity, as in 0.8,0.7. Or give --width."
            : "--null is the one value that the interval must lie above. Or give --width.");
  for (std::size_t k = 0; k < options.null.size(); ++k) {
    const double expected = options.expected[k] - (plan.kind == Kind::difference ? options.expected[1] : 0);
    if (plan.kind != Kind::difference)
      require(options.null[k] > 0, "--null must be above 0", options.null[k]);
    if (expected <= options.null[k] + 1e-12)
      throw InputError(
          fmt::format("the expected {}, {:g}, is not above the null, {:g}, so no study of any size would be "
                      "likely to show that it is",
                      plan.kind == Kind::difference ? "difference" : "value", expected, options.null[k]));
  }
}

}  // namespace

StudySize plan_of(const SizeOptions& given) {
  StudySize plan;
  SizeOptions& options = plan.options = given;
  const std::string name = lower_case(options.target.target.value_or(options.parameters ? "model" : ""));
  plan.kind = name == "calls"        ? Kind::calls
              : name == "difference" ? Kind::difference
              : name == "model"      ? Kind::model
                                     : Kind::measure;
  if (const std::vector<std::string> measures = measure_names();
      plan.kind == Kind::measure && !name.empty() &&
      (std::ranges::count(measures, name) == 0 || name == "youden"))
    throw InputError(fmt::format(
        "--target is auc, tpf, pauc, specificity, pauc-sensitivity, calls, difference or model, but it is {}",
        in_quotes(name)));
  if (plan.kind != Kind::measure) options.target.target.reset();
  plan.target = resolve_target(options.target);
  const std::string shown = name.empty() ? std::string(name_of(plan.target.measure)) : name;
  refuse_if(options.correlation && plan.kind != Kind::difference, "--correlation", shown);
  if (plan.kind == Kind::model) {
    check_model(options);
    return plan;
  }
  refuse_if(options.parameters || options.prevalence || options.r_squared,
            "--parameters, --prevalence or --r-squared", shown);
  refuse_if(options.sd_ratio && plan.kind == Kind::calls, "--sd-ratio", shown);
  if (options.width && (options.power || !options.null.empty()))
    throw InputError("--power and --null have no effect with --width");
  if (plan.kind != Kind::calls && window_of(plan.target.measure, plan.target.range).value().to <= 0)
    throw InputError("no study can estimate a measure at an FPF of 0, or at a sensitivity of 1");

  options.level = confidence_level(options.level);
  const double power = options.power.value_or(0.9);
  require(power >= 0.5 && power <= 0.995, "--power is a chance from 0.5 to 0.995 (write 90% as 0.9)", power);
  if (!options.width) options.power = power;
  const double ratio = *(options.controls_per_case = options.controls_per_case.value_or(1));
  require(ratio >= 0.01 && ratio <= 1000, "--controls-per-case must be from 0.01 to 1000", ratio);
  if (plan.kind != Kind::calls) {
    const double sd_ratio = *(options.sd_ratio = options.sd_ratio.value_or(1));
    require(sd_ratio >= 0.1 && sd_ratio <= 10, "--sd-ratio must be from 0.1 to 10", sd_ratio);
  }
  if (plan.kind == Kind::difference) {
    const double correlation = *(options.correlation = options.correlation.value_or(0.5));
    require(std::abs(correlation) <= 0.99, "--correlation must be from -0.99 to 0.99", correlation);
  }
  if (!options.width && options.null.empty() && plan.kind == Kind::difference) options.null = {0};
  if (!options.width && options.null.empty() && plan.kind == Kind::measure &&
      plan.target.measure == Measure::auc)
    options.null = {0.5};
  check_values(plan, shown);
  return plan;
}

}  // namespace rocsmith
