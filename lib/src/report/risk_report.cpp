#include "report/risk_report.hpp"

#include <cmath>

namespace rocsmith {
namespace {

using Verdict = Calibration::Verdict;

constexpr std::array verdict_names{"usable",     "too_low", "too_high",   "too_extreme",
                                   "too_modest", "unsure",  "not_checked"};

struct Named {
  const char* key;
  const char* heading;
  Estimate Calibration::*figure;
};
constexpr std::array<Named, 4> calibration_figures{
    {{"intercept", "Intercept (0 is right)", &Calibration::intercept},
     {"slope", "Slope (1 is right)", &Calibration::slope},
     {"observed_over_expected", "Observed over expected", &Calibration::observed_over_expected},
     {"brier", "Brier score", &Calibration::brier}}};

/// The longest run of thresholds at which the model is detectably better than both treating all and treating
/// none.
std::string describe_benefit(const std::vector<NetBenefit>& curve) {
  const auto helps = [](const NetBenefit& each) { return each.model.lower > 0 && each.avoided.lower > 0; };
  std::span<const NetBenefit> longest;
  for (auto first = curve.begin(); (first = std::find_if(first, curve.end(), helps)) != curve.end();) {
    const auto end = std::find_if_not(first, curve.end(), helps);
    if (end - first > std::ssize(longest)) longest = {first, end};
    first = end;
  }
  if (longest.empty())
    return "At no threshold is acting on these risks detectably better than both treating all and treating "
           "none.";
  return fmt::format(
      "Acting on these risks is detectably better than treating all or none at thresholds from {:g} to {:g}.",
      longest.front().threshold, longest.back().threshold);
}

void add_net_benefit(Report& report, const RiskCheck& check, const std::string& rival) {
  TextTable table{.headings = {"Threshold", "Net benefit", "Treat all", "Avoided per 100"}};
  const bool has_rival = check.net_benefit[0].against.has_value();
  if (has_rival) table.headings.push_back(rival);
  const int decimals = check.population.prevalence < 0.05 ? 4 : 3;
  for (const std::size_t percentage : {1, 2, 5, 10, 20, 30, 50, 70}) {
    const NetBenefit& each = check.net_benefit[percentage - 1];
    table.rows.push_back({fixed(each.threshold, 2), with_interval(each.model, decimals),
                          fixed(each.treat_all.estimate, decimals), with_interval(each.avoided, 1)});
    if (each.against) table.rows.back().push_back(with_interval(*each.against, decimals));
  }
  add_heading(report.blocks,
              "Treating those whose risk reaches a threshold. Treating none has a net benefit of 0, and "
              "\"avoided\" counts the needless procedures saved against treating all:");
  report.blocks.emplace_back(std::move(table));
  if (check.calibration.verdict != Verdict::not_checked)
    report.blocks.emplace_back(describe_benefit(check.net_benefit));
}

}  // namespace

void set_risks(Json& json, const RiskCheck& check, const EstimateRows& rows) {
  const Calibration& calibration = check.calibration;
  Json entry{{"design", check.population.is_cohort ? "cohort" : "case-control"}};
  const EstimateRows own =
      rows.with("kind", check.population.is_cohort ? "calibration" : "weighted_calibration");
  own.set(entry, "prevalence", check.population.prevalence);
  for (const Named& each : calibration_figures) entry[each.key] = own.add(each.key, calibration.*each.figure);
  entry["verdict"] = verdict_names.at(static_cast<std::size_t>(calibration.verdict));
  entry["sentence"] = verdict_on(check);
  for (const Calibration::Point& point : calibration.curve)
    entry["curve"].push_back(
        {{"risk", point.risk},
         {"observed",
          rows.with("kind", "calibration_curve").with("risk", point.risk).add("observed", point.observed)}});
  json["calibration"] = std::move(entry);
  for (const NetBenefit& each : check.net_benefit) {
    const EstimateRows at = rows.with("kind", "net_benefit").with("risk", each.threshold);
    Json& row =
        json["net_benefit"].emplace_back(Json{{"threshold", each.threshold},
                                              {"model", at.add("model", each.model)},
                                              {"treat_all", at.add("treat_all", each.treat_all)},
                                              {"avoided_per_100", at.add("avoided_per_100", each.avoided)}});
    if (each.against) row["against"] = at.add("against", *each.against);
  }
}

void set_zones(Json& json, const std::vector<Zone>& zones, const EstimateRows& rows) {
  for (std::size_t k = 0; k < zones.size(); ++k) {
    const Zone& zone = zones[k];
    const EstimateRows own = rows.with("zone", zone_names.at(k));
    Json& entry = json["zones"].emplace_back(
        Json{{"zone", zone_names.at(k)},
             {"share", own.add("share", zone.share)},
             {"of_cases", own.add("of_cases", zone.of_cases)},
             {"of_controls", own.add("of_controls", zone.of_controls)},
             {"likelihood_ratio", own.add("likelihood_ratio", zone.likelihood_ratio)}});
    if (zone.predictive_value)
      entry["predictive_value"] = own.add("predictive_value", *zone.predictive_value);
  }
}

std::string verdict_on(const RiskCheck& check) {
  const Calibration& found = check.calibration;
  const double odds = std::exp(found.intercept.estimate.value_or(0));
  switch (found.verdict) {
    case Verdict::usable:
      return "The risks can be used as they are, among subjects like these.";
    case Verdict::too_low:
    case Verdict::too_high:
      return fmt::format(
          "The risks are too {}, and should not be used until they are recalibrated: the true odds are about "
          "{:.2g} times those given.",
          odds > 1 ? "low" : "high", odds);
    case Verdict::too_extreme:
      return "The risks are too extreme, and should not be used until they are recalibrated: high ones are "
             "too high, and low ones too low.";
    case Verdict::too_modest:
      return "The risks are too close together, and should be recalibrated: high ones are too low, and low "
             "ones too high.";
    case Verdict::unsure:
      return "The risks are not detectably wrong, but there are too few subjects to be sure that they can be "
             "used.";
    case Verdict::not_checked:
      break;
  }
  return "These figures cannot say whether the risks can be used.";
}

void add_risks(Report& report, const RiskCheck& check, const std::string& whose, const std::string& rival,
               double level) {
  TextTable table;
  Reasons reasons;
  for (const Named& each : calibration_figures) {
    table.rows.push_back({each.heading, with_interval(check.calibration.*each.figure,
                                                      each.figure == &Calibration::brier ? 4 : 2)});
    reasons.add(each.key, check.calibration.*each.figure);
  }
  add_heading(report.blocks, fmt::format("{}, with {} intervals. The rows are taken {}:", whose,
                                         percent(level), describe(check.population)));
  report.blocks.emplace_back(std::move(table));
  report.blocks.emplace_back(verdict_on(check) +
                             (check.population.is_cohort
                                  ? ""
                                  : " That holds only if the prevalence is right. If the rows are a cohort, "
                                    "give the prevalence as 'sample'."));
  reasons.add_to(report);
  add_net_benefit(report, check, rival);
}

void add_zones(Report& report, const std::vector<Zone>& zones, const std::optional<Population>& population,
               const std::string& heading) {
  if (zones.empty()) return;
  TextTable table{.headings = {""},
                  .rows = {{population ? "Share of subjects" : "Share of these rows"},
                           {"Share of cases"},
                           {"Share of controls"},
                           {"Likelihood ratio"}}};
  if (population) table.rows.push_back({"Predictive value"});
  for (std::size_t k = 0; k < zones.size(); ++k) {
    const Zone& zone = zones[k];
    table.headings.emplace_back(zone_names.at(k));
    const std::array cells{with_interval(zone.share), with_interval(zone.of_cases),
                           with_interval(zone.of_controls), with_interval(zone.likelihood_ratio, 2),
                           with_interval(zone.predictive_value.value_or(Estimate{}))};
    for (std::size_t row = 0; row < table.rows.size(); ++row) table.rows[row].push_back(cells.at(row));
  }
  add_heading(report.blocks, heading + ":");
  report.blocks.emplace_back(std::move(table));
  report.blocks.emplace_back(population
                                 ? fmt::format("The predictive value is the chance of health in the low "
                                               "zone, and of disease in the others. The rows are taken {}.",
                                               describe(*population))
                                 : "Predictive values need a prevalence.");
}

std::string describe_zones(double low, double high, int digits) {
  return fmt::format("A score up to {:.{}g} is low, and one above {:.{}g} is high", low, digits, high,
                     digits);
}

std::string method_for(const RiskCheck& check, bool held_out) {
  return fmt::format(
      "{} were checked with the rows taken {}: by the calibration intercept with the log odds as an offset, "
      "the calibration slope, a restricted cubic spline, and net benefit (Vickers and Elkin 2006).",
      held_out
          ? "Held-out risks, each calibrated by a further cross-validation within its fold's training rows,"
          : "The risks",
      describe(check.population));
}

}  // namespace rocsmith
