#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

std::string describe(const PlanOptions& options) {
  const bool paired = options.design == RepeatedDesign::paired;
  const std::size_t subjects = options.subjects;
  std::string text =
      fmt::format("One marker with AUC {:g}, in {}.", options.aucs.front(), count_of(subjects, "subject"));
  if (options.between) {
    text = fmt::format(
        "The difference between {}, with AUCs {:g} and {:g}, in {}{}. The correlation between {} is {:g}.",
        paired ? "two markers" : "two groups", options.aucs.front(), options.aucs.back(),
        count_of(subjects, "subject"), paired ? "" : " a group",
        paired ? "the markers" : "partners' lasting levels", *options.between);
  }
  return text + fmt::format(" A subject has 1 to {}, with correlation {:g} between them, and {} progress.",
                            count_of(options.visits, "visit"), options.within, percent(options.incidence));
}

}  // namespace

Report report_on(const StudyPlan& plan) {
  const PlanOptions& options = plan.options;
  Json json{{"command", "plan"},
            {"rocsmith_version", version()},
            {"design", name_of(options.design.value_or(RepeatedDesign::single))},
            {"within", options.within},
            {"incidence", options.incidence},
            {"aucs", options.aucs},
            {"visits", options.visits},
            {"subjects", options.subjects}};
  if (options.between) json["between"] = *options.between;
  Report report{.data = {{"scheme", "se", "efficiency_of_optimal"}}};
  TextTable table{.headings = {"Weights", "Standard error", "Variance over that of optimal"}};
  for (const WeightScheme scheme : weight_schemes) {
    const std::string name(name_of(scheme));
    const double efficiency = plan.efficiency_of_optimal[scheme];
    json["schemes"][name] = {{"se", plan.se[scheme]}, {"efficiency_of_optimal", efficiency}};
    report.data.rows.push_back({name, plan.se[scheme], efficiency});
    table.rows.push_back({name, fixed(plan.se[scheme], 4), fixed(efficiency, 2)});
  }
  report.blocks = {
      describe(options), std::move(table),
      "The last column is the asymptotic relative efficiency: how many times as many subjects a scheme needs "
      "to "
      "match `optimal`. With few progressors the gain is smaller, since the weights must be estimated. It "
      "assumes that the marker is not already raised in those who later progress. If it is, `optimal` "
      "estimates a different area: plan for `visit`."};
  json["notes"] = report.notes;
  report.json = text_of(json);
  return report;
}

}  // namespace rocsmith
