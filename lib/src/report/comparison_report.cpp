#include <numeric>
#include <set>

#include "report/breakdown_report.hpp"
#include "report/held_out.hpp"
#include "report/risk_report.hpp"
#include "report/shard_json.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PermutationState, fingerprint, shard, shards, as_good)

namespace {

constexpr std::size_t most_markers_shown = 30;

std::string interval_of(const Comparison& comparison) {
  return comparison.level ? fmt::format(" ({} interval)", percent(*comparison.level)) : "";
}

/// A row for each method.
void add_methods(Report& report, const Comparison& comparison, const std::string& heading,
                 const std::vector<Slice>& columns) {
  std::vector<Slice> methods;
  for (const MethodResult& method : comparison.methods)
    methods.push_back({method.name, {{"method", method.name}}});
  report.blocks.emplace_back(Heading{heading});
  add_view(report, report.data, "Method", methods, columns);
}

Slice column_of(std::string heading, const char* kind, std::string_view measure, const char* field = "") {
  return {std::move(heading), {{"kind", kind}, {"measure", std::string(measure)}}, field};
}

void add_overview(Report& report, const Comparison& comparison) {
  const Target& target = comparison.target;
  std::vector<Slice> columns;
  for (const auto& [group, kind] :
       {std::pair("Held out, pooled", "pooled"), {"Fold average", "averaged"}, {"Training", "training"}}) {
    for (const Measure measure : target.shown)
      columns.emplace_back(column_of(std::string(heading_of(measure)), kind, name_of(measure), "estimate"))
          .group = group;
  }
  add_methods(report, comparison, describe_measures(target) + " Training figures are optimistic.", columns);
  std::set<std::string> reasons;
  for (const Estimate& average : comparison.methods.front().validation.averaged) {
    if (!average.estimate && reasons.insert(average.reason).second)
      report.blocks.emplace_back(fmt::format("A dash means no fold average: {}.", average.reason));
  }
}

void add_headline(Report& report, const Comparison& comparison) {
  const Target& target = comparison.target;
  const std::string_view measure = name_of(target.measure);
  add_methods(
      report, comparison,
      fmt::format("Held-out {}, pooled over the folds:", describe(target.measure, target.range)),
      {column_of("Transform", "pooled", measure, "transform"),
       column_of(std::string(heading_of(target.measure)) + interval_of(comparison), "pooled", measure),
       column_of("Permutation p", "pooled", measure, "permutation_p"),
       column_of("Difference from " + comparison.methods[comparison.reference].name, "difference", measure),
       column_of("p", "difference", measure, "p"), column_of("Holm", "difference", measure, "p_holm")});

  std::string verdict = comparison.verdict;
  if (comparison.methods.size() > 1 && comparison.level) {
    verdict +=
        fmt::format(" The top figure, that of {}, may owe something to luck: with that taken off, expect {}.",
                    comparison.methods[comparison.winner].name,
                    with_interval(comparison.winner_corrected, decimals_for(measure)));
    if (std::ranges::all_of(comparison.methods, [&](const MethodResult& method) {
          return comparison.winner_corrected.estimate <
                 method.pooled[comparison.target.place_of(comparison.target.measure)].estimate;
        }))
      verdict +=
          " That is below every method's own figure, since they lie closer together than luck alone moves "
          "them.";
  }
  if (const auto sd = std::ranges::max_element(comparison.methods, {}, &MethodResult::seed_sd)->seed_sd)
    verdict += fmt::format(" Another seed would move the least steady figure by about {}.",
                           fixed(sd, decimals_for(measure)));
  if (comparison.permutation_p) {
    verdict += fmt::format(" Against {} shuffles of the outcome, the whole procedure has p {}.",
                           comparison.permutations, p_value(comparison.permutation_p));
  }
  report.blocks.emplace_back(std::move(verdict));
}

std::string describe(const NestedTest& test, const std::string& what) {
  if (!test.p) return fmt::format("No test of whether {} add: {}.", what, test.reason);
  return fmt::format(
      "Whether {} add to the base in a logistic regression{}: {} {:.1f} on {} of freedom, p {}{}.", what,
      test.transform == "none"  ? ""
      : test.transform == "log" ? " on logs"
                                : " with skewed markers logged",
      test.reason.empty() ? "likelihood ratio" : "chi-squared", test.chi_squared.value(),
      count_of(test.degrees_of_freedom, "degree"), p_value(test.p),
      test.reason.empty() ? "" : " (" + test.reason + ")");
}

void add_added_value(Report& report, const Comparison& comparison) {
  if (comparison.base.empty()) return;
  const Target& target = comparison.target;
  const std::string_view measure = name_of(target.measure);
  add_methods(report, comparison,
              fmt::format("What the markers add to {}, in held-out {}:", list_of(comparison.base, 8),
                          describe(target.measure, target.range)),
              {column_of("The base alone", "base", measure), column_of("With the markers", "pooled", measure),
               column_of("Gain" + interval_of(comparison), "added", measure)});
  report.blocks.emplace_back(describe(comparison.nested_tests.front(),
                                      comparison.sets.empty() ? "the markers" : "all the sets' markers"));
  for (std::size_t k = 0; k < comparison.sets.size(); ++k)
    report.blocks.emplace_back(
        describe(comparison.nested_tests[k + 1], "the markers of " + comparison.sets[k].name));
}

void add_risks_and_zones(Report& report, const Comparison& comparison) {
  const MethodResult& shown = comparison.headline();
  const std::vector<CutoffPlan> plans = comparison.cutoff.each();
  add_zones(report, shown.zones, comparison.population,
            fmt::format("Held-out zones of {}, at thresholds set in training ({}; {})", shown.name,
                        describe(plans.back()), describe(plans.front())));
  if (!shown.risks) return;
  if (comparison.methods.size() > 1) {
    const char* kind = shown.risks->population.is_cohort ? "calibration" : "weighted_calibration";
    add_methods(report, comparison, "Held-out calibration:",
                {column_of("Intercept", kind, "intercept"), column_of("Slope", kind, "slope"),
                 column_of("Brier score", kind, "brier")});
  }
  add_risks(report, *shown.risks, fmt::format("The held-out risks of {}", shown.name), "",
            comparison.level.value_or(0.95));
}

void add_breakdowns(Report& report, const Comparison& comparison) {
  const MethodResult& shown = comparison.headline();
  if (shown.breakdown.empty()) return;
  add_breakdown(report, shown.breakdown, fmt::format("Held-out results of {}", shown.name),
                comparison.target.range, comparison.level.value_or(0.95));
  if (shown.breakdown.sites) {
    report.blocks.emplace_back(
        "Each site was scored by a fit to the others. The intervals further up hold for these sites; that "
        "for a new site is the one to go by elsewhere.");
    add_site_effects(report, comparison.site_effects);
  }
  if (comparison.methods.size() > 1)
    report.blocks.emplace_back("The CSV and the JSON have these for every method.");
}

Json json_of(const NestedTest& test, const EstimateRows& rows) {
  const auto freedom = static_cast<double>(test.degrees_of_freedom);
  Json json = rows.with("kind", "likelihood_ratio")
                  .add("chi_squared", {.estimate = test.chi_squared, .p = test.p, .reason = test.reason},
                       {{"df", test.p ? std::optional(freedom) : std::nullopt}});
  json["chi_squared"] = json["estimate"];
  json["transform"] = test.transform;
  return json;
}

void add_sizes(Report& report, const Comparison& comparison) {
  const Target& target = comparison.target;
  TextTable table{
      .headings = {"Method", "Markers", std::string(heading_of(target.measure)) + interval_of(comparison)}};
  for (const MethodResult& method : comparison.methods) {
    for (const SizeResult& size : method.by_size) {
      table.rows.push_back(
          {&size == method.by_size.data() ? method.name : "", std::to_string(size.markers),
           with_interval(size.pooled[target.place_of(target.measure)], decimals_for(target.measure))});
    }
  }
  if (table.rows.empty()) return;
  report.blocks.emplace_back(Heading{"Held out, by the most markers allowed:"});
  report.blocks.emplace_back(std::move(table));
}

/// A marker for each row and a method for each column. Of many markers, those with the largest entries are
/// shown.
void add_by_marker(Report& report, const Comparison& comparison, std::string title,
                   const std::vector<std::pair<std::string, Vector>>& columns,
                   std::string (*text_of_value)(double)) {
  if (columns.empty()) return;
  Vector largest = Vector::Zero(std::ssize(comparison.markers));
  TextTable table{.headings = {"Marker"}};
  for (const auto& [name, values] : columns) {
    largest += values.cwiseAbs();
    table.headings.push_back(name);
  }
  std::vector<Index> shown(comparison.markers.size());
  std::iota(shown.begin(), shown.end(), 0);
  if (shown.size() > most_markers_shown) {
    std::ranges::stable_sort(shown, std::greater<>(), [&](Index j) { return largest[j]; });
    shown.erase(shown.begin() + std::min<Index>(most_markers_shown, (largest.array() > 0).count()),
                shown.end());
    title += fmt::format(" (the top {} of {} markers; --format json has all)", shown.size(),
                         comparison.markers.size());
  }
  for (const Index j : shown) {
    table.rows.push_back({comparison.markers[j]});
    for (const auto& column : columns)
      table.rows.back().push_back(column.second[j] == 0 ? "." : text_of_value(column.second[j]));
  }
  report.blocks.emplace_back(Heading{title + ":"});
  report.blocks.emplace_back(std::move(table));
}

void add_markers(Report& report, const Comparison& comparison) {
  std::vector<std::pair<std::string, Vector>> coefficients;
  std::vector<std::pair<std::string, Vector>> chosen;
  for (const MethodResult& method : comparison.methods) {
    if (method.fit) coefficients.emplace_back(method.name, standardised_coefficients(*method.fit));
    const Vector shares = method.validation.chosen / method.validation.fits;
    if (!method.by_size.empty() ||
        ((shares.array() > 0 && shares.array() < 1).any() && !method.picks_one_marker))
      chosen.emplace_back(method.name, shares);
  }
  add_by_marker(report, comparison, "Standardised coefficients, fitted to all rows", coefficients,
                [](double value) { return fixed(value); });
  add_by_marker(report, comparison, "How often each marker was chosen in the folds", chosen,
                [](double share) { return fmt::format("{:.3g}%", 100 * share); });
}

/// An object with the markers whose value is not zero. They are appended, since an insertion would search
/// them all.
Json by_marker(const std::vector<std::string>& markers, const Vector& values) {
  Json::object_t entries;
  for (Index j = 0; j < values.size(); ++j) {
    if (values[j] != 0) entries.emplace_back(markers[j], values[j]);
  }
  return entries;
}

/// A further number that belongs to the target's estimate alone.
auto on_target(const Target& target, const char* name, std::optional<double> value) {
  return [&target, name, value](std::size_t m) {
    return EstimateRows::Extras{{name, target.shown[m] == target.measure ? value : std::nullopt}};
  };
}

Json json_of(const MethodResult& method, const Comparison& comparison, const EstimateRows& own) {
  const Target& target = comparison.target;
  const CrossValidation& validation = method.validation;
  Json json{{"name", method.name}, {"transform", method.transform}};
  move_into(json, json_of_held_out(method, target, own));
  json["training"] = own.with("kind", "training").add(target, point_estimates(method.training));
  if (!method.difference.empty())
    json["difference"] = own.with("kind", "difference")
                             .of_differences()
                             .add(target, method.difference, on_target(target, "p_holm", method.p_holm));
  if (!method.set.empty()) move_into(json, {{"set", method.set}, {"method", method.method}});
  if (!method.added.empty()) {
    json["base"] = own.with("kind", "base").add(target, method.on_base);
    json["added"] = own.with("kind", "added").of_differences().add(target, method.added);
  }
  set_breakdown(json, method.breakdown, own);
  if (method.permutation_p) json["permutation_p"] = *method.permutation_p;
  if (method.fit)
    json["coefficients"] = by_marker(comparison.markers, standardised_coefficients(*method.fit));
  json["chosen"] = by_marker(comparison.markers, validation.chosen / validation.fits);
  json["fits"] = {{"count", validation.fits},
                  {"separated", validation.separated},
                  {"unconverged", validation.unconverged}};
  return json;
}

Json json_of(const Comparison& comparison, const EstimateRows& rows) {
  Json json{{"target", json_of(comparison.target)},
            {"folds", comparison.plan.count},
            {"repeats", comparison.plan.repeats.size()},
            {"pooling", comparison.plan.pooling == Pooling::raw ? "raw" : "controls"},
            {"seed", comparison.seed},
            {"cutoff_rule", describe(comparison.cutoff)},
            {"reference", comparison.methods[comparison.reference].name}};
  if (comparison.level) json["level"] = *comparison.level;
  for (const MethodResult& method : comparison.methods)
    json["methods"].push_back(
        json_of(method, comparison, rows.with("method", method.name).with("transform", method.transform)));
  const std::string& winner = comparison.methods[comparison.winner].name;
  json["winner"] = {{"name", winner},
                    {"corrected", rows.with("method", winner)
                                      .with("kind", "corrected_winner")
                                      .add(name_of(comparison.target.measure), comparison.winner_corrected,
                                           {{"permutation_p", comparison.permutation_p}})}};
  for (const auto& [key, contrast] :
       {std::pair("panel", &comparison.combining), {"curves", &comparison.bending}}) {
    if (!*contrast) continue;
    const auto& [method, against, gain] = contrast->value();
    const std::string& name = comparison.methods[method].name;
    json[key] = {{"method", name},
                 {"against", comparison.methods[against].name},
                 {"earned", contrast->value().is_earned()},
                 {"gain", rows.with("method", name)
                              .with("kind", fmt::format("gain_from_{}", key))
                              .add(name_of(comparison.target.measure), gain)}};
  }
  if (!comparison.base.empty()) {
    json["base"] = comparison.base;
    json["likelihood_ratio"] = json_of(comparison.nested_tests.front(), rows);
  }
  for (std::size_t k = 0; k < comparison.sets.size(); ++k) {
    const MarkerSet& set = comparison.sets[k];
    Json& entry = json["sets"].emplace_back(Json{{"name", set.name}, {"markers", set.markers}});
    if (!comparison.base.empty())
      entry["likelihood_ratio"] = json_of(comparison.nested_tests[k + 1], rows.with("set", set.name));
  }
  if (comparison.methods.front().breakdown.sites) set_site_effects(json, comparison.site_effects, rows);
  if (const MethodResult* best = comparison.best_formula()) json["recommended"] = best->name;
  if (comparison.permutation_p)
    json["permutation"] = {{"count", comparison.permutations}, {"p", *comparison.permutation_p}};
  if (comparison.part) json["shard"] = nlohmann::json(*comparison.part);
  json["verdict"] = comparison.verdict;
  return json;
}

/// Writes the long table, and then the views on it. Returns the JSON.
Json add_performance(Report& report, const Comparison& comparison) {
  Json json = json_of(comparison, EstimateRows(report.data, {"method", "kind", "measure"},
                                               {"p_holm", "permutation_p", "standardised", "transform"}));
  add_headline(report, comparison);
  add_added_value(report, comparison);
  add_overview(report, comparison);
  add_methods(
      report, comparison,
      fmt::format("Held-out calls at the threshold set in training ({}):", describe(comparison.cutoff)),
      {column_of("Sensitivity" + interval_of(comparison), "at_threshold", "sensitivity"),
       column_of("Specificity" + interval_of(comparison), "at_threshold", "specificity")});
  add_sizes(report, comparison);
  add_risks_and_zones(report, comparison);
  add_breakdowns(report, comparison);
  return json;
}

}  // namespace

Json json_of_held_out(const MethodResult& method, const Target& target, const EstimateRows& rows) {
  const EstimateRows calls = rows.with("kind", "at_threshold");
  Json json{
      {"pooled", rows.with("kind", "pooled")
                     .add(target, method.pooled, on_target(target, "permutation_p", method.permutation_p))},
      {"averaged", rows.with("kind", "averaged").add(target, method.validation.averaged)},
      {"at_threshold",
       {{"sensitivity", calls.add("sensitivity", method.sensitivity)},
        {"specificity", calls.add("specificity", method.specificity)}}}};
  set_zones(json, method.zones, rows.with("kind", "zone"));
  if (method.risks) set_risks(json, *method.risks, rows);
  if (method.seed_sd) rows.with("kind", "pooled").set(json, "seed_sd", *method.seed_sd);
  for (const SizeResult& size : method.by_size) {
    const EstimateRows sized = rows.with("kind", fmt::format("pooled_at_most_{}", size.markers));
    json["by_size"].push_back({{"markers", size.markers}, {"pooled", sized.add(target, size.pooled)}});
  }
  return json;
}

std::vector<Report::Block> held_out_blocks(const Comparison& comparison) {
  Report report;
  add_performance(report, comparison);
  return report.blocks;
}

Report report_on(const Comparison& comparison, const DataSummary& data) {
  const std::size_t repeats = comparison.plan.repeats.size();
  Report report{
      .blocks = {fmt::format("{} {} folds{}{}.", describe(data), comparison.plan.count,
                             comparison.methods.front().breakdown.sites ? ", one for each site" : "",
                             repeats > 1 ? fmt::format(", repeated {} times", repeats) : "")},
      .notes = comparison.notes};
  Json json = add_performance(report, comparison);
  add_markers(report, comparison);
  finish(report, "compare", data, std::move(json));
  return report;
}

PermutationState parse_permutation_shard(std::string_view json, const std::string& source) {
  return parse_shard<PermutationState>(json, source, "compare");
}

}  // namespace rocsmith
