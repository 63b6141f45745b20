#include "rocsmith/objective/objective.hpp"

#include "objective/built_in.hpp"

namespace rocsmith {
namespace {

ObjectiveEntry empirical(Measure measure, std::string summary) {
  return {.name = std::string(name_of(measure)),
          .summary = std::move(summary),
          .measure = measure,
          .make = [measure](const OperatingRange& range) {
            return make_empirical(window_of(measure, range).value());
          }};
}

ObjectiveEntry smooth(Measure measure, double bandwidth_power) {
  return {.name = "smooth-" + std::string(name_of(measure)),
          .summary = std::string(name_of(measure)) + ", smoothed by a sigmoid",
          .measure = measure,
          .smooth = true,
          .bandwidth_power = bandwidth_power,
          .make = [measure](const OperatingRange& range) {
            return make_smooth(window_of(measure, range).value());
          }};
}

}  // namespace

const std::vector<ObjectiveEntry>& built_in_objectives() {
  static const std::vector<ObjectiveEntry> table{
      empirical(Measure::auc, "area under the ROC curve"),
      empirical(Measure::pauc, "area between --fpf-from and --fpf"),
      empirical(Measure::tpf, "sensitivity at --fpf"),
      empirical(Measure::specificity, "specificity at --sensitivity"),
      empirical(Measure::pauc_sensitivity, "area between --sensitivity and --sensitivity-to"),
      {.name = "youden",
       .summary = "largest sensitivity + specificity - 1",
       .measure = Measure::youden,
       .make = [](const OperatingRange&) { return make_youden(); }},
      smooth(Measure::auc, -2.0 / 3),
      smooth(Measure::pauc, -1.0 / 2),
      smooth(Measure::tpf, -1.0 / 2),
      smooth(Measure::specificity, -1.0 / 2),
      smooth(Measure::pauc_sensitivity, -1.0 / 2),
      {.name = "logistic",
       .summary = "likelihood of logistic regression",
       .measure = std::nullopt,
       .smooth = true,
       .scale_free = false,
       .make = [](const OperatingRange&) { return make_logistic(); },
       .is_logistic = true},
  };
  return table;
}

}  // namespace rocsmith
