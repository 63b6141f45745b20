#include "report/breakdown_report.hpp"

#include <fmt/ranges.h>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr ForEachMeasure<const char*> headings{"AUC", "Sensitivity", "Specificity"};
constexpr ForEachMeasure<std::size_t> order_shown{1, 2, 0};
constexpr std::size_t most_effects_shown = 10;

void append_levels(Json& list, const SubgroupResult& result, const EstimateRows& rows) {
  for (const LevelResult& level : result.levels) {
    const EstimateRows own = rows.with("column", result.column).with("level", level.level);
    Json& entry = list.emplace_back(Json{{"column", result.column}, {"level", level.level}});
    own.set(entry, "cases", level.cases);
    own.set(entry, "controls", level.controls);
    for (std::size_t m = 0; m < level_measures.size(); ++m)
      entry[level_measures.at(m)] = own.add(level_measures.at(m), level.figures.at(m));
  }
}

Json tests_of(const SubgroupResult& result, const EstimateRows& rows) {
  const EstimateRows own = rows.with("column", result.column);
  Json json{{"column", result.column}};
  own.set(json, "rows_without_level", result.rows_without_level);
  for (std::size_t m = 0; m < level_measures.size(); ++m)
    json[level_measures.at(m)] = own.add(level_measures.at(m), result.tests.at(m));
  return json;
}

Json json_of(const SiteResult& sites, const EstimateRows& rows) {
  Json json{{"column", sites.column}, {"each", Json::array()}};
  append_levels(json["each"], sites, rows.with("kind", "site"));
  json["test"] = tests_of(sites, rows.with("kind", "site_test"));
  for (std::size_t m = 0; m < level_measures.size(); ++m) {
    const char* measure = level_measures.at(m);
    const PooledOverSites& pooled = sites.pooled.at(m);
    const EstimateRows own = rows.with("column", sites.column);
    json["pooled"][measure] =
        own.with("kind", "pooled_over_sites")
            .add(measure, pooled.mean,
                 {{"logit_sd", pooled.between_sites}, {"sites", static_cast<double>(pooled.sites)}});
    json["new_site"][measure] =
        own.with("kind", "new_site")
            .add(measure, pooled.new_site,
                 {{"plug_in_lower", pooled.plug_in.lower}, {"plug_in_upper", pooled.plug_in.upper}});
  }
  return json;
}

/// A row for each level, and one for the tests.
TextTable table_of(const SubgroupResult& result, Reasons& reasons) {
  TextTable table{.headings = {result.column, "Cases", "Controls"}};
  for (const std::size_t m : order_shown) table.headings.emplace_back(headings.at(m));
  for (const LevelResult& level : result.levels) {
    table.rows.push_back({level.level, std::to_string(level.cases), std::to_string(level.controls)});
    for (const std::size_t m : order_shown) {
      table.rows.back().push_back(with_interval(level.figures.at(m)));
      if (level.figures.at(m).estimate)
        reasons.add(fmt::format("{} in {}", headings.at(m), level.level), level.figures.at(m));
    }
  }
  table.rows.push_back({"p for a difference", "", ""});
  for (const std::size_t m : order_shown) table.rows.back().push_back(p_value(result.tests.at(m).p));
  return table;
}

std::string remarks_on(const SubgroupResult& result, double level) {
  std::vector<std::string> sentences;
  for (const std::size_t m : order_shown) {
    if (result.tests.at(m).p.value_or(1) >= 1 - level) continue;
    std::vector<double> values;
    for (const LevelResult& each : result.levels) {
      if (const auto value = each.figures.at(m).estimate) values.push_back(*value);
    }
    sentences.push_back(fmt::format("The {} differs by {}, from {} to {}.",
                                    m == 0 ? headings[0] : level_measures.at(m), result.column,
                                    fixed(std::ranges::min(values), 2), fixed(std::ranges::max(values), 2)));
  }
  if (std::ranges::any_of(result.levels,
                          [](const LevelResult& each) { return std::min(each.cases, each.controls) == 0; }))
    sentences.emplace_back(
        "A level with only cases has its AUC against all the controls, and one with only controls against "
        "all the cases.");
  if (result.rows_without_level > 0)
    sentences.push_back(fmt::format("No level: {}.", count_of(result.rows_without_level, "row")));
  return fmt::format("{}", fmt::join(sentences, " "));
}

void add_levels(Report& report, const SubgroupResult& result, const SiteResult* sites,
                const std::string& whose, double level) {
  Reasons reasons;
  TextTable table = table_of(result, reasons);
  for (const auto& [label, figure] : {std::pair("Pooled over sites", &PooledOverSites::mean),
                                      {"Expected at a new site", &PooledOverSites::new_site}}) {
    if (sites == nullptr) break;
    table.rows.push_back({label, "", ""});
    for (const std::size_t m : order_shown) {
      table.rows.back().push_back(with_interval(sites->pooled.at(m).*figure));
      reasons.add(headings.at(m), sites->pooled.at(m).*figure);
    }
  }
  add_heading(report.blocks, fmt::format("{} by {}, at the one threshold, with {} intervals:", whose,
                                         result.column, percent(level)));
  report.blocks.emplace_back(std::move(table));
  if (std::string remarks = remarks_on(result, level); !remarks.empty())
    report.blocks.emplace_back(std::move(remarks));
  reasons.add_to(report);
}

void add_adjusted(Report& report, const AdjustedRoc& adjusted, const std::string& whose, const Target& target,
                  double level) {
  Reasons reasons;
  TextTable table;
  for (std::size_t m = 0; m < adjusted.figures.size(); ++m) {
    table.rows.push_back({describe(target.shown[m], target.range),
                          with_interval(adjusted.figures[m], decimals_for(target.shown[m]))});
    reasons.add(heading_of(target.shown[m]), adjusted.figures[m]);
  }
  add_heading(report.blocks, fmt::format("{} adjusted for {}, by {}, on {} and {}, with {} intervals:", whose,
                                         list_of(adjusted.covariates),
                                         adjusted.is_stratified ? "strata" : "regression among controls",
                                         count_of(adjusted.cases, "case"),
                                         count_of(adjusted.controls, "control"), percent(level)));
  report.blocks.emplace_back(std::move(table));
  reasons.add_to(report);
}

}  // namespace

void set_breakdown(Json& json, const Breakdown& breakdown, const EstimateRows& rows) {
  for (const SubgroupResult& result : breakdown.subgroups)
    append_levels(json["subgroups"], result, rows.with("kind", "subgroup"));
  for (const SubgroupResult& result : breakdown.subgroups)
    json["subgroup_tests"].push_back(tests_of(result, rows.with("kind", "subgroup_test")));
  if (breakdown.sites) json["sites"] = json_of(*breakdown.sites, rows);
  if (!breakdown.adjusted) return;
  const AdjustedRoc& adjusted = *breakdown.adjusted;
  const EstimateRows own = rows.with("kind", "adjusted").with("column", list_of(adjusted.covariates));
  Json& entry = json["adjusted"] = {{"covariates", adjusted.covariates},
                                    {"method", adjusted.is_stratified ? "strata" : "regression"}};
  own.set(entry, "cases", adjusted.cases);
  own.set(entry, "controls", adjusted.controls);
  move_into(entry, own.of_differences().add(Target{}, adjusted.figures));
}

void set_site_effects(Json& json, const std::vector<SiteEffect>& effects, const EstimateRows& rows) {
  Json& list = json["site_effects"] = Json::array();
  for (const SiteEffect& effect : effects) {
    const EstimateRows own =
        rows.with("kind", "site_effect").with("marker", effect.marker).with("level", effect.site);
    list.push_back({{"marker", effect.marker},
                    {"site", effect.site},
                    {"auc", own.add("auc", {effect.auc}, {{"p_holm", effect.p_holm}})}});
  }
}

void add_breakdown(Report& report, const Breakdown& breakdown, const std::string& whose,
                   const OperatingRange& range, double level) {
  for (const SubgroupResult& result : breakdown.subgroups) add_levels(report, result, nullptr, whose, level);
  if (breakdown.sites) add_levels(report, *breakdown.sites, &*breakdown.sites, whose, level);
  if (breakdown.adjusted) add_adjusted(report, *breakdown.adjusted, whose, {.range = range}, level);
}

void add_site_effects(Report& report, const std::vector<SiteEffect>& effects) {
  if (effects.empty()) {
    report.blocks.emplace_back("No marker detectably tells the sites apart among controls.");
    return;
  }
  TextTable table{.headings = {"Marker", "Site that stands out", "AUC against the other sites", "Holm"},
                  .word_columns = 2};
  for (const SiteEffect& effect : std::span(effects).first(std::min(effects.size(), most_effects_shown)))
    table.rows.push_back({effect.marker, effect.site, fixed(effect.auc), p_value(effect.p_holm)});
  add_heading(
      report.blocks,
      fmt::format("{} the sites apart among controls, so a panel may be detecting the site{}:",
                  effects.size() == 1 ? "One marker tells" : fmt::format("{} markers tell", effects.size()),
                  effects.size() > most_effects_shown ? " (the clearest are shown)" : ""));
  report.blocks.emplace_back(std::move(table));
}

std::string method_for(const Breakdown& breakdown) {
  std::vector<std::string> sentences;
  if (!breakdown.subgroups.empty() || breakdown.sites)
    sentences.emplace_back(
        "Subgroups shared one score and one threshold. Their sensitivities and specificities were compared "
        "by Pearson's test and their AUCs by Cochran's Q, with no adjustment for the number of subgroups.");
  if (breakdown.sites)
    sentences.emplace_back(
        "Sites were pooled on the logit scale by restricted maximum likelihood, with Knapp and Hartung's "
        "interval and a prediction interval for a new site that allows for the uncertain variance between "
        "sites.");
  if (breakdown.adjusted)
    sentences.push_back(fmt::format(
        "The covariate-adjusted ROC curve (Janes and Pepe 2009) placed each case among {}, with a bootstrap "
        "standard error.",
        breakdown.adjusted->is_stratified ? "the controls of its own stratum"
                                          : "the residuals of a linear regression in the controls"));
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace rocsmith
