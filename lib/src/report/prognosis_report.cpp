#include "report/csv.hpp"
#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

constexpr std::array<const char*, 2> side_keys{"at_or_below", "above"};
constexpr std::array<const char*, 2> side_headings{"At or below", "Above"};

Json json_of(const LogRank& test, const EstimateRows& rows) {
  rows.add("log_rank", {.estimate = test.chi_square, .p = test.p});
  if (!test.p || !test.chi_square)
    return {{"p", nullptr}, {"reason", "no event could have fallen on the other side of the cut-off"}};
  return {{"chi_square", *test.chi_square}, {"df", 1}, {"p", *test.p}};
}

Json json_of_side(const Prognosis& result, std::size_t side, const EstimateRows& rows) {
  const KaplanMeier& curve = result.curves.at(side);
  Json json;
  rows.set(json, "subjects", curve.at_risk(0));
  rows.set(json, "events", curve.events());
  rows.set(json, "expected_events", result.log_rank.expected.at(side));
  json["median"] = rows.add("median", curve.median());
  for (const double time : result.times) {
    const EstimateRows then =
        rows.with("time", time).with("at_risk", static_cast<double>(curve.at_risk(time)));
    json["at_times"].push_back({{"time", time},
                                {"at_risk", curve.at_risk(time)},
                                {"survival", then.add("survival", curve.survival_at(time))}});
  }
  return json;
}

Json json_of(const Prognosis& result, const EstimateRows& rows) {
  Json json{{"marker", result.marker},
            {"cutoff", result.cutoff},
            {"cutoff_from", result.search ? "data" : (result.is_own_cutoff ? "model" : "option")},
            {"level", result.level},
            {"hazard_ratio", rows.add("hazard_ratio", result.hazard_ratio)},
            {"log_rank", json_of(result.log_rank, rows)},
            {"log_hazard_ratio", rows.add("log_hazard_ratio", result.log_hazard_ratio)}};
  if (const auto& search = result.search) {
    json["search"] = {
        {"candidates", search->candidates},
        {"statistic", search->statistic},
        {"permutations", CutoffSearch::permutations},
        {"critical_value", search->critical_value},
        {"unadjusted_hazard_ratio", rows.add("unadjusted_hazard_ratio", result.unadjusted_hazard_ratio)}};
    if (const auto& p = result.unadjusted_log_rank_p) rows.set(json["search"], "unadjusted_log_rank_p", *p);
  }
  for (std::size_t side = 0; side < 2; ++side)
    json["groups"][side_keys.at(side)] = json_of_side(result, side, rows.with("group", side_keys.at(side)));
  return json;
}

std::string time_or_never(std::optional<double> time) {
  return time ? fmt::format("{:g}", *time) : "not reached";
}

TextTable sides_table(const Prognosis& result) {
  TextTable table{.headings = {result.marker, "Subjects", "Events", "Expected", "Median time"}};
  for (std::size_t side = 0; side < 2; ++side) {
    const KaplanMeier& curve = result.curves.at(side);
    const Estimate median = curve.median();
    table.rows.push_back({fmt::format("{} {}", side_headings.at(side), shortest(result.cutoff)),
                          std::to_string(curve.at_risk(0)), std::to_string(curve.events()),
                          fixed(result.log_rank.expected.at(side), 1), time_or_never(median.estimate)});
    if (median.lower)
      table.rows.back().back() +=
          fmt::format(" ({} to {})", time_or_never(median.lower), time_or_never(median.upper));
  }
  return table;
}

TextTable at_risk_table(const Prognosis& result) {
  TextTable table{{"", side_headings[0], side_headings[0], side_headings[1], side_headings[1]},
                  {"Time", "At risk", "Event-free", "At risk", "Event-free"},
                  {},
                  0};
  for (const double time : result.times) {
    table.rows.push_back({shortest(time)});
    for (const KaplanMeier& curve : result.curves) {
      table.rows.back().push_back(std::to_string(curve.at_risk(time)));
      table.rows.back().push_back(with_interval(curve.survival_at(time)));
    }
  }
  return table;
}

/// Ratios near 0 need their digits more than their decimals.
std::string ratio_with_interval(const Estimate& ratio) {
  return ratio.estimate ? with_interval(ratio, ratio.lower < 0.05 ? 4 : 2) : "none, since " + ratio.reason;
}

std::string describe_tests(const Prognosis& result) {
  const LogRank& test = result.log_rank;
  return fmt::format(
      "Hazard ratio, above against at or below: {}. Log-rank test: chi-square {}, p {}{}. Intervals are {}.",
      ratio_with_interval(result.hazard_ratio), fixed(test.chi_square, 2), p_value(test.p),
      result.search ? " after allowing for the search" : "", percent(result.level));
}

std::string describe_search(const Prognosis& result, const CutoffSearch& search) {
  return fmt::format(
      "The cut-off was chosen from these data, as the best of {} that leave at least {} of the subjects on "
      "each side. The "
      "p-value allows for that by {} permutations (so it is never below {:g}), and the hazard ratio's "
      "interval is widened "
      "to match. The ratio itself and the gap between the curves are still likely to be overstated. Had the "
      "cut-off been "
      "fixed in advance, the ratio would be {} and p {}.",
      search.candidates, percent(CutoffSearch::least_share), CutoffSearch::permutations,
      1.0 / (CutoffSearch::permutations + 1), ratio_with_interval(result.unadjusted_hazard_ratio),
      p_value(result.unadjusted_log_rank_p));
}

}  // namespace

Report report_on(const Prognosis& result, const DataSummary& data) {
  Report report{.notes = result.notes};
  report.blocks = {describe(data) + " A case had the event, and a control is censored.", sides_table(result),
                   describe_tests(result)};
  if (result.search) report.blocks.emplace_back(describe_search(result, *result.search));
  if (result.is_own_cutoff) report.blocks.emplace_back("The cut-off is the model's own threshold.");
  report.blocks.emplace_back(Heading{"Kaplan-Meier estimates:"});
  report.blocks.emplace_back(at_risk_table(result));
  const EstimateRows rows(report.data, {"measure", "group", "cutoff", "time", "at_risk"});
  finish(report, "prognosis", data, json_of(result, rows.with("cutoff", result.cutoff)));
  return report;
}

Columns curves_table(const Prognosis& result) {
  Columns columns{{"group", {}, {side_keys.begin(), side_keys.end()}},
                  {"time"},
                  {"at_risk"},
                  {"events"},
                  {"censored"},
                  {"survival"},
                  {"survival_se"},
                  {"survival_lower"},
                  {"survival_upper"}};
  for (std::size_t side = 0; side < 2; ++side) {
    for (const KaplanMeier::Step& step : result.curves.at(side).steps()) {
      const Estimate& share = step.survival;
      add_row(columns, side, step.time, step.at_risk, step.events, step.censored,
              share.estimate.value_or(missing_value), share.se.value_or(missing_value),
              share.lower.value_or(missing_value), share.upper.value_or(missing_value));
    }
  }
  return columns;
}

}  // namespace rocsmith
