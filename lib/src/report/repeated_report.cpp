#include "core/registry.hpp"
#include "report/parts.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

/// The full areas, or the partial ones.
struct AreaKind {
  std::vector<AreaEstimate> SchemeResult::*figures;
  Measure measure;
  /// For the first series, the second, and their difference.
  std::array<const char*, 3> keys;
};

constexpr std::array<AreaKind, 2> area_kinds{
    {{&SchemeResult::full, Measure::auc, {"auc1", "auc2", "difference"}},
     {&SchemeResult::partial, Measure::pauc, {"pauc1", "pauc2", "partial_difference"}}}};

/// "AUC" alone for one series; otherwise "AUC 1", "AUC 2" and "AUC 1 minus 2".
std::string label_of(const RepeatedAuc& result, std::string_view what, std::size_t place) {
  if (result.series.size() == 1) return std::string(what);
  return place < 2 ? fmt::format("{} {}", what, place + 1) : fmt::format("{} 1 minus 2", what);
}

std::string name_at(const RepeatedAuc& result, std::size_t place) {
  if (place < 2) return result.series[place].name;
  return fmt::format("({}) minus ({})", result.series[0].name, result.series[1].name);
}

Json json_or_null(std::optional<double> value) { return value ? Json(*value) : Json(nullptr); }

void add_areas(Json& json, const RepeatedAuc& result, const AreaKind& kind,
               const std::vector<AreaEstimate>& areas, const EstimateRows& rows) {
  for (std::size_t place = 0; place < areas.size(); ++place) {
    const AreaEstimate& area = areas[place];
    json[kind.keys.at(place)] =
        rows.with("series", name_at(result, place))
            .add(kind.keys.at(place), area.figure, {{"df", area.df}, {"se_influence", area.se_influence}});
  }
}

Json json_of(const SchemeResult& scheme, const RepeatedAuc& result, const EstimateRows& rows) {
  Json json;
  for (const AreaKind& kind : area_kinds) add_areas(json, result, kind, scheme.*kind.figures, rows);
  json["efficiency_of_optimal"] = json_or_null(scheme.efficiency_of_optimal);
  json["weight_on_progressors"] = scheme.weight_on_progressors;
  json["se_model"] = json_or_null(scheme.se_model);
  json["model_efficiency_of_optimal"] = json_or_null(scheme.model_efficiency_of_optimal);
  return json;
}

constexpr const char* optimal_assumption =
    "`optimal` chooses the subjects' weights to make the variance least, which usually moves weight onto "
    "those who "
    "later progress. It estimates the same area as the other two only if the marker's level before "
    "progression has "
    "nothing to do with whether a subject (or the partner) later progresses, or with the number of visits. "
    "If the "
    "marker is already raised in those who later progress, `optimal` compares progression with raised "
    "values, and so "
    "estimates a different area, usually a lower one. More subjects will not close that gap.";

Json json_of(const RepeatedAuc& result, const EstimateRows& rows) {
  Json json{{"design", name_of(result.design)}, {"level", result.level},
            {"fpf_from", result.window.from},   {"fpf", result.window.to},
            {"clusters", result.clusters},      {"pairs", result.pairs()}};
  for (const SeriesCounts& series : result.series) {
    json["series"].push_back({{"name", series.name},
                              {"subjects", series.subjects},
                              {"progressors", series.progressors},
                              {"subjects_with_free_visits", series.subjects_with_free_visits},
                              {"free_visits", series.free_visits}});
  }
  if (result.series.size() == 2) json["difference_is"] = name_at(result, 2);
  json["headline"] = name_of(WeightScheme::visit);
  for (const WeightScheme scheme : weight_schemes)
    json["schemes"][std::string(name_of(scheme))] =
        json_of(result.schemes[scheme], result, rows.with("scheme", std::string(name_of(scheme))));
  json["schemes"]["optimal"].update(
      {{"found", result.optimal_found}, {"refits", result.refits}, {"assumption", optimal_assumption}});
  add_areas(json["drift"], result, area_kinds[0], result.drift, rows.with("scheme", "drift"));
  json["drift_found"] = result.drift_found;
  for (const auto& [suu, cuu, cuv, svv] : result.components.within)
    json["components"].push_back({{"suu", suu}, {"cuu", cuu}, {"cuv", cuv}, {"svv", svv}});
  if (const auto& [kuu, k12, k21, kvv] = result.components.between; result.design == RepeatedDesign::matched)
    json["cross_components"] = {{"kuu", kuu}, {"k12", k12}, {"k21", k21}, {"kvv", kvv}};
  return json;
}

TextTable series_table(const RepeatedAuc& result) {
  TextTable table{.headings = {"Series", "Subjects", "Progress", "Progression-free visits"}};
  for (std::size_t s = 0; s < result.series.size(); ++s) {
    const SeriesCounts& series = result.series[s];
    table.rows.push_back({(result.series.size() == 1 ? "" : fmt::format("{}: ", s + 1)) + series.name,
                          std::to_string(series.subjects), std::to_string(series.progressors),
                          std::to_string(series.free_visits)});
  }
  return table;
}

std::string describe_design(const RepeatedAuc& result) {
  std::string text =
      "An area is the chance that the value at a progression visit exceeds that at a progression-free "
      "visit. ";
  if (result.series.size() == 2) text += fmt::format("Each difference is {}. ", name_at(result, 2));
  if (result.design == RepeatedDesign::matched) {
    text += result.pairs() == 0 ? "The groups are not matched. "
                                : fmt::format("There are {} and {} without a partner. ",
                                              count_of(result.pairs(), "matched pair"),
                                              count_of(result.clusters - result.pairs(), "subject"));
  }
  return text + fmt::format("pAUC is over FPF {:g} to {:g}. Intervals are {}, by the jackknife.",
                            result.window.from, result.window.to, percent(result.level));
}

TextTable schemes_table(const RepeatedAuc& result) {
  TextTable table{.headings = {"Weights", "visit (default)", "subject",
                               result.drift_found ? "optimal (a different area)" : "optimal (see below)"}};
  const auto add = [&](const std::string& label, const auto& cell_of) {
    table.rows.push_back({label});
    for (const SchemeResult& scheme : result.schemes.items) table.rows.back().push_back(cell_of(scheme));
  };
  for (const AreaKind& kind : area_kinds) {
    const int decimals = decimals_for(kind.measure);
    for (std::size_t place = 0; place < result.drift.size(); ++place) {
      const auto figure = [&](const SchemeResult& scheme) { return (scheme.*kind.figures)[place].figure; };
      add(label_of(result, heading_of(kind.measure), place),
          [&](const auto& scheme) { return with_interval(figure(scheme), decimals); });
      add("  SE", [&](const auto& scheme) { return fixed(figure(scheme).se, 4); });
      if (place == 2) add("  p", [&](const auto& scheme) { return p_value(figure(scheme).p); });
    }
  }
  for (std::size_t s = 0; s < result.components.within.size(); ++s) {
    add(result.design == RepeatedDesign::matched ? label_of(result, "On progressors", s) : "On progressors",
        [&](const SchemeResult& scheme) {
          return fmt::format("{:.0f}%", 100 * scheme.weight_on_progressors[s]);
        });
  }
  add("Variance ratio", [](const SchemeResult& scheme) { return fixed(scheme.efficiency_of_optimal, 2); });
  return table;
}

TextTable drift_table(const RepeatedAuc& result) {
  TextTable table{.headings = {"", "optimal minus subject", "SE", "p"}};
  for (std::size_t place = 0; place < result.drift.size(); ++place) {
    const Estimate& drift = result.drift[place].figure;
    table.rows.push_back(
        {label_of(result, "AUC", place), with_interval(drift), fixed(drift.se, 4), p_value(drift.p)});
  }
  return table;
}

void explain_gaps(Report& report, const RepeatedAuc& result) {
  std::vector<std::string> reasons;
  for (const SchemeResult& scheme : result.schemes.items) {
    for (const AreaKind& kind : area_kinds) {
      for (const AreaEstimate& area : scheme.*kind.figures) {
        const std::string& reason = area.figure.reason;
        if (reason.empty() || std::ranges::count(reasons, reason) > 0) continue;
        reasons.push_back(reason);
        report.blocks.emplace_back(fmt::format("Some figures have {}.", reason));
      }
    }
  }
}

}  // namespace

Report report_on(const RepeatedAuc& result, const DataSummary& data) {
  Report report{.notes = result.notes};
  report.blocks = {describe(data), series_table(result), describe_design(result), schemes_table(result)};
  explain_gaps(report, result);
  report.blocks.emplace_back(
      fmt::format("`visit` counts every progression-free visit equally, and `subject` every subject who has "
                  "one. \"On progressors\" is "
                  "the share of the weight on the earlier visits of those who later progress. \"Variance "
                  "ratio\" is the variance of {} "
                  "over that under `optimal`: above 1, `optimal` is the more precise.",
                  label_of(result, "AUC", 2)));
  report.blocks.emplace_back(optimal_assumption);
  report.blocks.emplace_back(Heading{"Drift check: does `optimal` estimate a different area here?"});
  report.blocks.emplace_back(drift_table(result));
  report.blocks.emplace_back(
      result.drift_found ? "Yes: the gap is more than chance would explain. Report `visit` or `subject`."
                         : "The check finds no sign of it. But it often misses a real gap, so this proves "
                           "nothing, and is no reason to choose `optimal`.");
  finish(report, "repeated", data,
         json_of(result, EstimateRows(report.data, {"scheme", "measure", "series"}, {"df", "se_influence"})));
  return report;
}

DataTable weights_table(const RepeatedStudy& study, const RepeatedAuc& result) {
  DataTable table{{"subject", "series", "free_visits", "progresses"}};
  for (const WeightScheme scheme : weight_schemes)
    table.headings.push_back(fmt::format("{}_weight", name_of(scheme)));
  for (std::size_t s = 0; s < result.components.within.size(); ++s) {
    const std::string series = result.design == RepeatedDesign::paired ? "both" : study.series[s].name;
    for (std::size_t cluster = 0; cluster < result.clusters; ++cluster) {
      const MarkerHistory& history = study.series[s].histories[cluster];
      if (history.empty()) continue;
      table.rows.push_back({history.subject, series, static_cast<double>(history.progression_free.size()),
                            history.at_progression ? 1.0 : 0.0});
      for (const SchemeResult& scheme : result.schemes.items)
        table.rows.back().emplace_back(scheme.weights[s][cluster]);
    }
  }
  return table;
}

Columns curves_table(const RepeatedStudy& study, const RepeatedAuc& result) {
  Columns columns{{"scheme"},
                  {"series", {}, names_in(study.series)},
                  {"positive_from"},
                  {"sensitivity"},
                  {"specificity"}};
  for (const WeightScheme scheme : weight_schemes) {
    columns[0].labels.emplace_back(name_of(scheme));
    for (std::size_t s = 0; s < study.series.size(); ++s) {
      const RocCurve curve = weighted_curve(study.series[s], result.schemes[scheme].weights[s]);
      for (const RocCurve::Point& point : curve.points()) {
        add_row(columns, columns[0].labels.size() - 1, s, point.score, point.true_positives / curve.cases(),
                1 - point.false_positives / curve.controls());
      }
    }
  }
  return columns;
}

}  // namespace rocsmith
