#include "rocsmith/roc/cutoff.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

using Kind = CutoffRule::Kind;

std::vector<Measure> CutoffOptions::measures() const {
  if (rule && cutoff_named(*rule) == Kind::sensitivity) return {Measure::specificity};
  return {};
}

void check_prevalence(std::optional<double> prevalence) {
  if (prevalence && !(*prevalence > 0 && *prevalence < 1)) {
    throw InputError(fmt::format(
        "--prevalence is a fraction between 0 and 1 (write 1% as 0.01), but it is {}", *prevalence));
  }
}

namespace {

CutoffPlan plan_two_cutoffs(const CutoffOptions& options) {
  if (!options.rule_out || !options.rule_in)
    throw InputError(
        "--rule-out and --rule-in go together. For one threshold, give --sensitivity or --specificity.");
  if (options.rule || options.cost)
    throw InputError("--cutoff and --cost have no effect with --rule-out and --rule-in");
  if (options.assure && (options.assure_rule_out || options.assure_rule_in))
    throw InputError("--assure covers both thresholds: leave it out, to assure each by itself");
  const CutoffPlan plan{{Kind::specificity, *options.rule_in},
                        options.assure ? options.assure : options.assure_rule_in,
                        options.rule_out,
                        options.assure ? options.assure : options.assure_rule_out};
  for (const CutoffPlan& one : plan.each()) {
    if (!(one.rule.value > 0 && one.rule.value <= 1) || (one.assure && one.rule.value == 1))
      throw InputError(fmt::format("--rule-{} is a {} between 0 and 1 (write 95% as 0.95), but it is {}",
                                   one.rests_on_cases() ? "out" : "in", name_of(one.rule.kind),
                                   one.rule.value));
    if (one.assure && !(*one.assure >= 0.5 && *one.assure < 1))
      throw InputError(
          fmt::format("an assurance is a confidence from 0.5 to below 1, but it is {}", *one.assure));
  }
  return plan;
}

}  // namespace

std::vector<CutoffPlan> CutoffPlan::each() const {
  std::vector<CutoffPlan> plans{{rule, assure}};
  if (rule_out) plans.push_back({{Kind::sensitivity, *rule_out}, assure_rule_out});
  return plans;
}

CutoffPlan plan_cutoff(const CutoffOptions& options, const Target& target) {
  check_prevalence(options.prevalence);
  if (options.rule_out || options.rule_in || options.assure_rule_out || options.assure_rule_in)
    return plan_two_cutoffs(options);
  CutoffPlan plan{cutoff_rule_for(target), options.assure};
  Kind& kind = plan.rule.kind;
  if (options.assure && kind != Kind::sensitivity) kind = Kind::specificity;
  if (options.cost) kind = Kind::cost;
  if (options.rule) kind = cutoff_named(*options.rule);
  if (options.cost && kind != Kind::cost)
    throw InputError("--cost has no effect unless the --cutoff rule is cost");
  if (options.assure && kind != Kind::specificity && kind != Kind::sensitivity)
    throw InputError("--assure has no effect unless the --cutoff rule is specificity or sensitivity");
  if (kind == Kind::specificity) plan.rule.value = 1 - target.range.fpf;
  if (kind == Kind::sensitivity) plan.rule.value = target.range.sensitivity;
  if (options.assure && !(*options.assure >= 0.5 && *options.assure < 1))
    throw InputError(
        fmt::format("--assure is a confidence from 0.5 to below 1, but it is {}", *options.assure));
  if (options.assure && !(plan.rule.value > 0 && plan.rule.value < 1))
    throw InputError(fmt::format("--assure needs a {} above 0 and below 1", name_of(kind)));
  if (kind == Kind::cost) {
    const double cost = options.cost.value_or(1);
    if (!(cost > 0 && std::isfinite(cost)))
      throw InputError(fmt::format("--cost must be positive, but it is {}", cost));
    if (!options.prevalence)
      throw InputError("the least-cost threshold depends on how common the disease is: give --prevalence");
    plan.rule.value = cost * *options.prevalence / (1 - *options.prevalence);
  }
  return plan;
}

std::string describe(const CutoffPlan& plan) {
  return describe(plan.rule) +
         (plan.assure ? fmt::format(", assured with {:g}% confidence", 100 * *plan.assure) : "");
}

std::vector<Index> assurance_rows(const CutoffPlan& plan, const Clusters& clusters, Index cases,
                                  std::size_t count, std::size_t spare, RandomStream random) {
  const std::size_t needed = controls_to_assure(plan.rule.value, plan.assure.value());
  const std::size_t available = plan.subjects_in(clusters);
  if (available < needed + spare) {
    throw InputError(fmt::format("{} needs {} that play no part in a fit{}, but there are {}", describe(plan),
                                 count_of(needed, plan.class_name()),
                                 spare > 0 ? fmt::format(", and {} more to fit on", spare) : "", available));
  }
  std::vector<Index> rows(available);
  std::vector<std::size_t> seen(available);
  RandomStream within = random.fork("rows");
  const bool of_cases = plan.rests_on_cases();
  const Index end = of_cases ? cases : static_cast<Index>(clusters.rows());
  for (Index row = of_cases ? 0 : cases; row < end; ++row) {
    const std::size_t k = clusters.of_row(row) - (of_cases ? 0 : clusters.count() - available);
    if (within.below(++seen[k]) == 0) rows[k] = row;
  }
  random.shuffle(rows);
  rows.resize(std::clamp(count, needed, available - spare));
  std::ranges::sort(rows);
  return rows;
}

double assured_threshold(const CutoffPlan& plan, Values scores) {
  const double wrong =
      static_cast<double>(assured_false_positives(plan.rule.value, plan.assure.value(), scores.size())) /
      static_cast<double>(scores.size());
  const RocCurve curve(plan.rests_on_cases() ? Scores{{scores}, {}} : Scores{{}, {scores}});
  return curve.threshold_at(plan.rests_on_cases() ? curve.point_at_sensitivity(1 - wrong)
                                                  : curve.point_at_fpf(wrong));
}

std::string shortfall_note(const CutoffPlan& plan, const Clusters& clusters) {
  const double wanted = plan.rule.value;
  if ((plan.rule.kind != Kind::specificity && !plan.rests_on_cases()) || plan.assure || wanted <= 0 ||
      wanted >= 1)
    return "";
  const std::size_t subjects = plan.subjects_in(clusters);
  const auto allowed = static_cast<std::size_t>(with_slack((1 - wanted) * static_cast<double>(subjects)));
  return fmt::format(
      "A threshold set on {} has a true {} below {:g} in {:.0f}% of studies, and more often if the "
      "score was fitted to them. "
      "--assure 0.95 sets one that holds with 95% confidence; it needs at least {}.",
      count_of(subjects, plan.class_name()), name_of(plan.rule.kind), wanted,
      100 * chance_of_shortfall(wanted, subjects, allowed),
      count_of(controls_to_assure(wanted, 0.95), plan.class_name()));
}

}  // namespace rocsmith
