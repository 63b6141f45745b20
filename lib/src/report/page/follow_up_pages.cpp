#include "io/checksum.hpp"
#include "report/chart/charts.hpp"
#include "report/page/sections.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {
namespace {

std::string checksum_of(const RepeatedStudy& study) {
  Checksum checksum;
  for (const MarkerSeries& series : study.series) {
    for (const MarkerHistory& history : series.histories) {
      checksum.add(std::array{static_cast<double>(history.progression_free.size()),
                              history.at_progression.value_or(missing_value)});
      checksum.add(history.progression_free);
    }
  }
  return checksum.hex();
}

std::string checksum_of(const SurvivalSample& sample) {
  Checksum checksum;
  for (const FollowedSubject& each : sample.subjects)
    checksum.add(std::array{each.time, each.event ? 1.0 : 0.0, each.marker});
  return checksum.hex();
}

std::string finding_of(const RepeatedAuc& result, bool fitted_to_these_rows) {
  const std::vector<AreaEstimate>& areas = result.schemes[WeightScheme::visit].full;
  const SeriesCounts& first = result.series.front();
  const SeriesCounts& second = result.series.back();
  const bool groups = result.design == RepeatedDesign::matched;
  std::string text = fmt::format(
      "Of {} who were followed, {} progressed. The chance that a value at progression exceeds one at a "
      "progression-free visit (the AUC) is {} for {}",
      count_of(first.subjects + (groups ? second.subjects : 0), "subject"),
      first.progressors + (groups ? second.progressors : 0), in_words(areas[0].figure, result.level),
      first.name);
  if (areas.size() > 1)
    text += fmt::format(" and {} for {}, a difference of {}", fixed(areas[1].figure.estimate), second.name,
                        in_words(areas[2].figure, result.level));
  if (fitted_to_these_rows)
    return text +
           ". The model was fitted to these rows, so its figures are training figures, and optimistic.";
  return text + (result.drift_found ? ". Optimal weights estimate a different area on these data, and should "
                                      "not be reported as more precise."
                                    : ".");
}

}  // namespace

Page page_on(const RepeatedAuc& result, const VisitData& data, const VisitFileOptions& columns) {
  Page page{fmt::format("Repeated measurements and {} = {}", data.summary.outcome, data.summary.case_label),
            finding_of(result, data.fitted_to_these_rows), charts_of(data.study, result)};
  for (Chart& chart : page.charts) {
    if (data.fitted_to_these_rows && chart.name != "efficiency")
      chart.title += " (the model's training rows)";
  }
  add_results(page, report_on(result, data.summary), data.summary);
  add_formulas(page, columns.markers.models);
  add_flow(page, data.summary, "progression visits", "progression-free visits");
  add_ending(
      page,
      {"Visits with a missing marker value were left out. The AUC compared values at progression visits with "
       "those at progression-free visits, "
       "with ties counting half. The main analysis weighted each progression-free visit equally; others "
       "weighted each subject equally, "
       "or chose the subjects' weights to make the variance least.",
       result.design == RepeatedDesign::paired ? "The two markers were compared at the visits that had both."
                                               : "",
       result.design == RepeatedDesign::matched
           ? fmt::format("The two groups were compared {}.",
                         result.pairs() > 0
                             ? fmt::format("with {} kept together", count_of(result.pairs(), "matched pair"))
                             : "without matching")
           : "",
       fmt::format("The partial area was over false-positive fractions {:g} to {:g}. Standard errors came "
                   "from a jackknife over {} independent clusters{}, and {} "
                   "intervals from Student's t, on the logit scale for a single area.",
                   result.window.from, result.window.to, result.clusters,
                   result.refits < result.clusters
                       ? fmt::format(" (in {} random groups for the optimal weights)", result.refits)
                       : "",
                   percent(result.level))},
      data.summary, checksum_of(data.study));
  return page;
}

Page page_on(const Prognosis& result, const SurvivalData& data, const SurvivalFileOptions& columns) {
  const Estimate& ratio = result.hazard_ratio;
  const Counts& counts = data.summary.counts;
  const std::string p = p_value(result.log_rank.p);
  Page page{
      "Prognosis by " + result.marker,
      fmt::format(
          "Of {} who were followed, {} had the event. For {} above {:.{}g} against at or below it, {}, with "
          "log-rank p {}{}.{}",
          count_of(counts.cases + counts.controls, "subject"), counts.cases, result.marker, result.cutoff,
          result.cutoff_digits,
          ratio.estimate ? "the hazard ratio is " + in_words(ratio, result.level, ratio.lower < 0.05 ? 4 : 2)
                         : "there is no finite hazard ratio",
          !result.log_rank.p   ? "unknown"
          : p.starts_with('<') ? ""
                               : "= ",
          result.log_rank.p ? p : "",
          result.search ? " The cut-off was chosen from these subjects: the interval and p-value allow for "
                          "that, but the ratio is likely to be overstated."
                        : ""),
      {kaplan_meier_chart(result, columns.time)}};
  if (!columns.marker.models.empty() && !data.sample.own_cutoff) {
    page.finding.back() = ';';
    page.finding +=
        " the model was fitted to some or all of these subjects, so all of these are training figures.";
    page.charts.front().title += " (the model's training rows)";
  }
  add_results(page, report_on(result, data.summary), data.summary);
  add_formulas(page, columns.marker.models);
  add_flow(page, data.summary, "subjects with the event", "censored subjects");
  add_ending(
      page,
      {"Subjects who lacked a time, an event status or the marker were left out.",
       columns.visit ? "The marker was taken from each subject's first visit." : "",
       result.search ? fmt::format("The cut-off was not fixed in advance: it had the largest standardised "
                                   "log-rank statistic of {} candidates, and {} permutations "
                                   "gave the p-value and the width of the hazard ratio's interval.",
                                   result.search->candidates, CutoffSearch::permutations)
       : result.is_own_cutoff ? "The cut-off was the model's own threshold."
                              : "The cut-off was given, and the tests take it to have been fixed in advance.",
       fmt::format("Survival was estimated by Kaplan and Meier's method, with {} intervals from Greenwood's "
                   "variance on the log scale, and compared by the log-rank test. "
                   "The hazard ratio is from Cox's model with Efron's rule for ties, and assumes "
                   "proportional hazards.",
                   percent(result.level))},
      data.summary, checksum_of(data.sample));
  return page;
}

Page page_on(const StudyPlan& plan) {
  Page page{
      "A planned study of repeated measurements",
      fmt::format("With {}{}, the standard error of the {} is expected to be {:.3f} when each visit counts "
                  "equally, and {:.3f} under optimal weights. "
                  "That gain holds only if the marker is not already raised in those who later progress.",
                  count_of(plan.options.subjects, "subject"),
                  plan.options.design == RepeatedDesign::matched ? " a group" : "",
                  plan.options.between ? "difference in AUC" : "AUC", plan.se[WeightScheme::visit],
                  plan.se[WeightScheme::optimal]),
      charts_of(plan)};
  add_results(page, report_on(plan), {});
  page.sections.push_back(
      {"Methods",
       {fmt::format("Large-sample variances were found by numerical integration, with no data. Each subject "
                    "was taken to have 1 to {} visits with equal chances, the last being a "
                    "progression visit with probability {:g}. On some scale the marker was normal: a lasting "
                    "level of the subject's own, plus noise at each visit, plus a shift at "
                    "progression. The calculation used rocsmith {}.",
                    plan.options.visits, plan.options.incidence, version())}});
  return page;
}

}  // namespace rocsmith
