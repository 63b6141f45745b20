#include "report/parts.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

/// The table for people: a line for each measure, with the model and any rival side by side.
class Lines {
 public:
  explicit Lines(const Evaluation& evaluation) {
    text.headings = {"", "Model"};
    if (evaluation.rival)
      text.headings.insert(text.headings.end(), {evaluation.rival->name, "Difference", "p"});
  }

  void add(const std::string& heading, int decimals, const Estimate& model, const Estimate* rival,
           const Estimate* gain) {
    text.rows.push_back({heading});
    for (const Estimate* figure : {&model, rival, gain}) {
      if (figure == nullptr) continue;
      text.rows.back().push_back(with_interval(*figure, decimals));
      reasons.add(figure == &model  ? heading
                  : figure == rival ? heading + " of " + text.headings[2]
                                    : "difference in " + heading,
                  *figure);
    }
    if (gain != nullptr) text.rows.back().push_back(p_value(gain->p));
  }

  TextTable text;
  Reasons reasons;
};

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
  Lines lines(evaluation);
  for (std::size_t m = 0; m < target.shown.size(); ++m) {
    const Measure measure = target.shown[m];
    lines.add(describe(measure, target.range), decimals_for(measure), evaluation.figures[m],
              rival ? &rival->figures[m] : nullptr, rival ? &rival->differences[m] : nullptr);
  }
  const std::vector<NamedEstimate> ours = named_estimates(evaluation.accuracy);
  const std::vector<NamedEstimate> theirs =
      rival && rival->accuracy ? named_estimates(*rival->accuracy) : std::vector<NamedEstimate>();
  for (std::size_t k = 0; k < ours.size(); ++k) {
    const Estimate* gain = theirs.empty() || k > 1 ? nullptr
                           : k == 0                ? &rival->sensitivity_gain
                                                   : &rival->specificity_gain;
    lines.add(ours[k].heading, ours[k].decimals, ours[k].figure, theirs.empty() ? nullptr : &theirs[k].figure,
              gain);
  }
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
                           std::move(counts), Heading{heading + ":"}, std::move(lines.text)},
                .notes = evaluation.notes};
  if (evaluation.weighted) report.blocks.emplace(report.blocks.begin() + 3, rows_and_subjects_note);
  if (!theirs.empty() && !evaluation.on_training_rows)
    report.blocks.emplace_back(
        "The differences in sensitivity and specificity have McNemar's exact test and Tango's interval.");
  lines.reasons.add_to(report);
  finish(report, "evaluate", data,
         json_of(evaluation, EstimateRows(report.data, {"measure", "of"}, {"standardised"})));
  return report;
}

}  // namespace rocsmith
