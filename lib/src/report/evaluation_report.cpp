#include "report/parts.hpp"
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
  if (evaluation.prevalence) json["prevalence"] = *evaluation.prevalence;
  model.set(json, evaluation.accuracy, "_at_threshold");
  model.set(json, "threshold", evaluation.threshold);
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

}  // namespace

Report report_on(const Evaluation& evaluation, const DataSummary& data) {
  const Target& target = evaluation.target;
  const std::optional<Rival>& rival = evaluation.rival;
  std::vector<Slice> measures;
  for (const Measure measure : target.shown)
    measures.push_back({describe(measure, target.range), {{"measure", std::string(name_of(measure))}}});
  for (const NamedEstimate& each : named_estimates(evaluation.accuracy))
    measures.push_back({each.heading, {{"measure", std::string(each.key) + "_at_threshold"}}});
  const Accuracy& accuracy = evaluation.accuracy;
  TextTable counts{
      .headings = {"", "Called case", "Called control"},
      .rows = {
          {"Cases", std::to_string(accuracy.true_positives), std::to_string(accuracy.false_negatives)},
          {"Controls", std::to_string(accuracy.false_positives), std::to_string(accuracy.true_negatives)}}};

  std::string heading = evaluation.on_training_rows
                            ? "Training figures"
                            : fmt::format("The frozen model, with {} intervals", percent(evaluation.level));
  if (evaluation.prevalence)
    heading += fmt::format("; predictive values are at prevalence {:g}", *evaluation.prevalence);
  Report report{.blocks = {describe(data),
                           Heading{fmt::format("At the stored threshold, {:.{}g}:", evaluation.threshold,
                                               evaluation.threshold_digits)},
                           std::move(counts), Heading{heading + ":"}},
                .notes = evaluation.notes};
  if (evaluation.weighted) report.blocks.emplace(report.blocks.begin() + 3, rows_and_subjects_note);
  Json json = json_of(evaluation, EstimateRows(report.data, {"measure", "of"}, {"standardised"}));
  add_view(report, report.data, "", measures,
           {{"Model", {{"of", "model"}}},
            {rival ? rival->name : "", {{"of", "against"}}},
            {"Difference", {{"of", "difference"}}},
            {"p", {{"of", "difference"}}, "p"}});
  if (rival && rival->accuracy && !evaluation.on_training_rows)
    report.blocks.emplace_back(
        "The differences in sensitivity and specificity have McNemar's exact test and Tango's interval.");
  finish(report, "evaluate", data, std::move(json));
  return report;
}

}  // namespace rocsmith
