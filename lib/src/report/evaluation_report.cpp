#include "report/breakdown_report.hpp"
#include "report/risk_report.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

Json json_of(const Evaluation& evaluation, const EstimateRows& rows) {
  const Target& target = evaluation.target;
  Json json{{"target", json_of(target)},
            {"level", evaluation.level},
            {"on_training_rows", evaluation.on_training_rows}};
  const EstimateRows model = rows.with("of", "model");
  move_into(json, model.add(target, evaluation.figures));
  if (evaluation.population) json["prevalence"] = evaluation.population->prevalence;
  model.set(json, evaluation.accuracy, "_at_threshold");
  if (!evaluation.threshold_varies) model.set(json, "threshold", evaluation.threshold);
  const auto json_of_goal = [&](const Goal& goal, const char* kind) {
    const char* measure = level_measures.at(goal.measure);
    Json entry = rows.with("of", kind).add(measure, goal.found, {{"wanted", goal.wanted}});
    entry["measure"] = measure;
    return entry;
  };
  if (const auto& aim = evaluation.aim)
    (json["aim"] = json_of_goal(*aim, "aim"))["missed"] = aim->found.estimate < aim->wanted;
  for (const Goal& goal : evaluation.minimums)
    json["minimums"].emplace_back(json_of_goal(goal, "minimum"))["shown"] = goal.is_shown;
  if (const auto& aim = evaluation.low_aim)
    (json["low_aim"] = json_of_goal(*aim, "low_aim"))["missed"] = aim->found.estimate < aim->wanted;
  if (evaluation.low_threshold) model.set(json, "low_threshold", *evaluation.low_threshold);
  set_zones(json, evaluation.zones, evaluation.zones.empty() ? model : model.with("kind", "zone"));
  if (evaluation.risks) set_risks(json, *evaluation.risks, model);
  set_breakdown(json, evaluation.breakdown, model);
  if (evaluation.breakdown.sites) set_site_effects(json, evaluation.site_effects, model);
  if (!evaluation.rival) return json;
  const Rival& rival = *evaluation.rival;
  json["against"] = {{"name", rival.name}};
  move_into(json["against"], rows.with("of", "against").add(target, rival.figures));
  if (rival.accuracy) rows.with("of", "against").set(json["against"], *rival.accuracy, "_at_threshold");
  const EstimateRows gains = rows.with("of", "difference").of_differences();
  json["difference"] = gains.add(target, rival.differences);
  if (rival.accuracy) {
    json["difference"]["at_thresholds"] = {
        {"sensitivity", gains.add("sensitivity_at_threshold", rival.sensitivity_gain)},
        {"specificity", gains.add("specificity_at_threshold", rival.specificity_gain)}};
  }
  return json;
}

std::string describe_minimums(const Evaluation& evaluation) {
  std::string text;
  for (const Goal& goal : evaluation.minimums) {
    text +=
        fmt::format("The {} is {}shown to exceed {:g}{}. ",
                    goal.measure == 0 ? "AUC" : level_measures.at(goal.measure), goal.is_shown ? "" : "not ",
                    goal.wanted, goal.found.p ? fmt::format(" (one-sided p {})", p_value(goal.found.p)) : "");
  }
  return text + fmt::format("That takes a p of {:g} or less.", (1 - evaluation.level) / 2);
}

}  // namespace

std::string describe_aim(const std::optional<Goal>& aim) {
  if (!aim || aim->found.estimate >= aim->wanted) return "";
  return fmt::format(", which {} the {} of {:g} that the threshold was set for{}",
                     aim->found.upper.value_or(1) < aim->wanted ? "misses" : "is below",
                     level_measures.at(aim->measure), aim->wanted,
                     aim->found.upper >= aim->wanted ? ", though chance could explain that" : "");
}

Report report_on(const Evaluation& evaluation, const DataSummary& data, const Model* updated) {
  const Target& target = evaluation.target;
  const std::optional<Rival>& rival = evaluation.rival;
  std::vector<Slice> measures;

  for (const NamedEstimate& each : named_estimates(evaluation.accuracy))
    measures.push_back({each.heading, {{"measure", std::string(each.key) + "_at_threshold"}}});
  for (const Measure measure : target.shown)
    measures.push_back({describe(measure, target.range), {{"measure", std::string(name_of(measure))}}});
  const Accuracy& accuracy = evaluation.accuracy;
  TextTable counts{
      .headings = {"", "Called case", "Called control"},
      .rows = {
          {"Cases", std::to_string(accuracy.true_positives), std::to_string(accuracy.false_negatives)},
          {"Controls", std::to_string(accuracy.false_positives), std::to_string(accuracy.true_negatives)}}};

  std::string heading = evaluation.on_training_rows
                            ? "Training figures"
                            : fmt::format("The frozen model, with {} intervals", percent(evaluation.level));
  if (evaluation.population)
    heading += fmt::format("; predictive values are at prevalence {:.3g}", evaluation.population->prevalence);
  const std::string threshold =
      evaluation.threshold_varies
          ? "each subject's own threshold"
          : fmt::format("the stored threshold, {:.{}g},", evaluation.threshold, evaluation.threshold_digits);
  Report report{.blocks = {describe(data),
                           fmt::format("At {} the sensitivity is {} and the specificity {}{}.", threshold,
                                       with_interval(accuracy.sensitivity),
                                       with_interval(accuracy.specificity), describe_aim(evaluation.aim))},
                .notes = evaluation.notes};
  if (const auto& aim = evaluation.low_aim)
    report.blocks.emplace_back(fmt::format("At the lower threshold the sensitivity is {}{}.",
                                           with_interval(aim->found), describe_aim(aim)));
  if (evaluation.risks) report.blocks.emplace_back(verdict_on(*evaluation.risks));
  if (!evaluation.minimums.empty()) report.blocks.emplace_back(describe_minimums(evaluation));
  report.blocks.emplace_back(std::move(counts));
  if (evaluation.weighted) report.blocks.emplace_back(rows_and_subjects_note);
  add_heading(report.blocks, heading + ":");
  Json json = json_of(evaluation, EstimateRows(report.data, {"measure", "of"}, {"standardised"}));
  add_view(report, report.data, "", measures,
           {{"Model", {{"of", "model"}, {"kind", ""}}},
            {rival ? rival->name : "", {{"of", "against"}}},
            {"Difference", {{"of", "difference"}}},
            {"p", {{"of", "difference"}}, "p"}});
  if (rival && rival->accuracy && !evaluation.on_training_rows)
    report.blocks.emplace_back(
        "The differences in sensitivity and specificity have McNemar's exact test and Tango's interval.");
  if (const auto low = evaluation.low_threshold)
    add_zones(report, evaluation.zones, evaluation.population,
              describe_zones(*low, evaluation.threshold, evaluation.threshold_digits));
  if (evaluation.risks)
    add_risks(report, *evaluation.risks, "The risks", rival ? rival->name : "", evaluation.level);
  add_breakdown(report, evaluation.breakdown, "The model", target.range, evaluation.level);
  if (evaluation.breakdown.sites) add_site_effects(report, evaluation.site_effects);
  if (updated != nullptr) {
    const RiskCalibration& risk = updated->risk.value();
    report.blocks.insert(
        report.blocks.begin() + 1,
        fmt::format("The new model has the same score and thresholds. At prevalence {:.3g}, its risk = 1 / "
                    "(1 + exp(-({:.6g} + {:.6g} * score))). Check it on further subjects. "
                    "The figures below are those of the model as it was.",
                    risk.prevalence.value(), risk.intercept, risk.slope));
    const EstimateRows rows = EstimateRows(report.data, {"measure", "of"}).with("of", "recalibrated");
    rows.set(json["recalibrated"], "intercept", risk.intercept);
    rows.set(json["recalibrated"], "slope", risk.slope);
    json["model"] = json_of(*updated);
  }
  finish(report, updated != nullptr ? "recalibrate" : "evaluate", data, std::move(json));
  return report;
}

}  // namespace rocsmith
