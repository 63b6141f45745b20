#include "report/breakdown_report.hpp"
#include "report/chart/charts.hpp"
#include "report/page/sections.hpp"
#include "report/risk_report.hpp"
#include "rocsmith/core/errors.hpp"

// The pages of the commands that fit nothing: single markers, and a frozen model.
namespace rocsmith {
namespace {

constexpr std::size_t most_markers_tabled = 50;
/// More would hide each other.
constexpr std::size_t most_bands = 3;

/// Only the markers in `order`, and the tests between them.
MarkerTable shortened(const MarkerTable& table, const std::vector<std::size_t>& order) {
  MarkerTable part = table;
  part.markers.clear();
  part.pairs.clear();
  part.pairs_p_holm.clear();
  const auto place_of = [&](std::size_t j) {
    const auto place = static_cast<std::size_t>(
        std::ranges::find(part.markers, table.markers[j].name, &MarkerRow::name) - part.markers.begin());
    if (place == part.markers.size()) part.markers.push_back(table.markers[j]);
    return place;
  };
  for (const std::size_t j : order) place_of(j);
  for (std::size_t k = 0; k < table.pairs.size(); ++k) {
    const PairedTest& pair = table.pairs[k];
    // With this many markers, each test is against the reference.
    if (std::ranges::count(order, pair.first) == 0) continue;
    part.pairs.push_back({place_of(pair.first), place_of(pair.second), pair.differences});
    part.pairs_p_holm.push_back(table.pairs_p_holm[k]);
  }
  return part;
}

std::string finding_of(const MarkerTable& table, const MarkerRow& best, const DataSummary& data) {
  const Target& target = table.target;
  const std::size_t m = target.place_of(target.measure);
  const std::string measure = in_words(target);
  const std::string figure = in_words(best.figures[m], table.level, decimals_for(target.measure));
  const auto is_better = [&](const MarkerRow& row) {
    return row.p_holm[m].value_or(1) < 1 - table.level &&
           (target.measure != Measure::auc || row.figures[m].estimate > 0.5);
  };
  const auto reversed = std::ranges::count_if(table.markers, &MarkerRow::seems_reversed);
  const std::string aside =
      reversed == 0 ? ""
                    : fmt::format(", and {} to run the other way",
                                  table.markers.size() == 1
                                      ? "it seems"
                                      : fmt::format("{} seem{}", reversed, reversed == 1 ? "s" : ""));
  if (table.markers.size() == 1) {
    return fmt::format("{} was judged on {}. Its {} is {}. That is {}detectably better than chance{}.",
                       best.name, count_subjects(data), measure, figure, is_better(best) ? "" : "not ",
                       aside);
  }
  const auto better = std::ranges::count_if(table.markers, is_better);
  return fmt::format(
      "{} markers were each judged alone, on {}. {} has the highest {}, {}, which is optimistic because it "
      "was picked as the best. "
      "Allowing for their number, {} detectably better than chance{}.",
      table.markers.size(), count_subjects(data), best.name, measure, figure,
      better == 0 ? "none is" : fmt::format("{} {}", better, better == 1 ? "is" : "are"), aside);
}

}  // namespace

Page page_on(const MarkerTable& table, const Dataset& data, const MarkerTableOptions& options) {
  const Target& target = table.target;
  const Sample& sample = data.sample;
  const std::size_t m = target.place_of(target.measure);
  const std::string measure = describe(target.measure, target.range);
  std::vector<double> values;
  for (const MarkerRow& row : table.markers) values.push_back(row.figures[m].estimate.value_or(0));
  const std::vector<std::size_t> order = leading(values, most_markers_tabled);
  const MarkerRow& best = table.markers[order.front()];
  Page page{fmt::format("Single markers for {} = {}", data.summary.outcome, data.summary.case_label),
            finding_of(table, best, data.summary)};

  std::vector<Trace> traces;
  std::vector<std::string> names;
  std::vector<std::string> labels;
  Estimates estimates;
  for (const std::size_t j : order) {
    const MarkerRow& row = table.markers[j];
    const std::string label = row.name + (row.lower_means_case ? " (low)" : "");
    names.push_back(row.name);
    if (labels.size() == most_chart_rows) continue;
    labels.push_back(label);
    estimates.figures.push_back(row.figures[m]);
    if (traces.size() == most_curves) continue;
    const Sample own = oriented_marker(table, sample, static_cast<Index>(j));
    traces.push_back(trace_of(with_auc(label, row.figures[0]), by_class(own, own.markers()),
                              row.lower_means_case ? -row.threshold : row.threshold));
    if (order.size() <= most_bands) traces.back().band = roc_band(own, {{own.markers()}}, table.level);
  }
  const auto top = [&](std::size_t shown) {
    return shown < values.size() ? fmt::format(" The top {} of {} markers are shown.", shown, values.size())
                                 : "";
  };
  add_roc_charts(
      page.charts,
      {"roc", "ROC curves",
       fmt::format("A mark is the cut-off, which was {}.{}{}",
                   table.cutoffs_given ? "given" : "chosen on these rows",
                   order.size() <= most_bands ? caption_of_band(table.level) : "", top(traces.size()))},
      traces, target);
  add_breakdown_charts(page.charts, best.breakdown, best.name, best.figures[0], table.level);
  if (best.breakdown.adjusted)
    add_adjusted_chart(page.charts, *best.breakdown.adjusted, traces.front(), best.name, target);
  page.charts.push_back(
      dot_chart({"markers",
                 "Each marker's " + measure,
                 fmt::format("Bars are {} intervals.{}", percent(table.level), top(labels.size())),
                 {measure}},
                labels, {estimates}, target.measure == Measure::auc ? std::optional(0.5) : std::nullopt));
  const Sample own = measured_part(sample, std::array{static_cast<Index>(order.front())}).value();
  page.charts.push_back(score_chart(
      {"scores",
       "Values of " + best.name,
       fmt::format("A value {} the threshold is called a case.", best.lower_means_case ? "below" : "above"),
       {best.name}},
      by_class(own, own.markers()), best.threshold));

  const bool cut = order.size() < values.size();
  Report report = report_on(cut ? shortened(table, order) : table, data.summary, Format::table);
  if (cut)
    report.blocks.insert(
        report.blocks.begin() + 1,
        top(order.size()).substr(1) +
            " Adjusted p-values allow for all of them, and the CSV and JSON outputs list all.");
  add_results(page, report, data.summary);
  add_subjects(page, data, names);
  add_ending(
      page,
      {method_for_rows(data, false), method_for_target(target),
       table.direction_learned
           ? "Each marker's direction was chosen from these data."
           : fmt::format("A higher value was taken to mean case{}.",
                         options.lower.empty() ? "" : ", except for " + list_of(options.lower)),
       method_for(options.inference, table.level, data,
                  std::ranges::all_of(table.markers,
                                      [](const MarkerRow& row) { return row.figures[0].reason.empty(); })),
       values.size() > 1 ? "P-values were adjusted by Holm's and by Benjamini and Hochberg's method, and any "
                           "tests between markers were paired."
                         : "",
       table.cutoffs_given ? "The cut-offs were fixed beforehand." : method_for(table.cutoff, "these rows"),
       method_for(best.breakdown),
       table.prevalence ? fmt::format("Predictive values assume a prevalence of {:g}.", *table.prevalence)
                        : ""},
      data);
  return page;
}

Page page_on(const Evaluation& evaluation, const Model& model, const Dataset& data,
             const EvaluateOptions& options, const Model* updated) {
  const Target& target = evaluation.target;
  const Sample& sample = data.sample;
  const std::size_t m = target.place_of(target.measure);
  const int decimals = decimals_for(target.measure);
  const std::string measure = describe(target.measure, target.range);
  const bool training = evaluation.on_training_rows;
  const std::optional<Rival>& rival = evaluation.rival;
  Page page{
      fmt::format("A fixed panel on {}", training ? "its own training rows" : "further subjects"),
      fmt::format(
          "A stored panel of {} was applied, with no refitting, to {}{}. At its threshold, {}sensitivity is "
          "{} and specificity {}{}. Its {}{} is {}{}.",
          count_of(model.columns().size(), "marker"), count_subjects(data.summary),
          training ? ", among which are rows that it was fitted to, so these figures are optimistic" : "",
          training ? "training " : "", in_words(evaluation.accuracy.sensitivity, evaluation.level),
          in_words(evaluation.accuracy.specificity, evaluation.level), describe_aim(evaluation.aim),
          training ? "training " : "", in_words(target),
          in_words(evaluation.figures[m], evaluation.level, decimals),
          rival ? fmt::format("; the difference from that of {} is {}", rival->name,
                              in_words(rival->differences[m], evaluation.level, decimals))
                : "")};

  if (evaluation.risks)
    page.finding.replace(page.finding.find(". At its threshold"), 4, ": at")
        .append(" ")
        .append(verdict_on(*evaluation.risks));

  const Vector scores = model.scores(sample);
  const std::string label = training ? "The panel (training, optimistic)" : "The panel";
  const auto trace = [&](const std::string& name, const Vector& values, const Estimate& auc,
                         const std::optional<Accuracy>& accuracy) {
    Trace drawn = trace_of(with_auc(name, auc), RocCurve(by_class(sample, values)));
    if (accuracy)
      drawn.operating_point = {1 - accuracy->specificity.estimate.value(),
                               accuracy->sensitivity.estimate.value()};
    if (!training) drawn.band = roc_band(sample, {{values}}, evaluation.level);
    return drawn;
  };
  std::vector<Trace> traces{trace(label, scores, evaluation.figures[0], evaluation.accuracy)};
  if (rival) {
    const Vector values =
        filled_values(sample, find_marker(sample.names(), rival->name)) * (options.against_lower ? -1 : 1);
    traces.push_back(trace(rival->name, values, rival->figures[0], rival->accuracy));
  }
  add_roc_charts(page.charts,
                 {"roc", training ? "Training ROC curve" : "ROC curve",
                  "A mark is the operating point, at a threshold fixed beforehand." +
                      (training ? "" : caption_of_band(evaluation.level))},
                 traces, target);
  add_breakdown_charts(page.charts, evaluation.breakdown, "The panel", evaluation.figures[0],
                       evaluation.level);
  if (evaluation.breakdown.adjusted)
    add_adjusted_chart(page.charts, *evaluation.breakdown.adjusted, traces.front(), "The panel", target);
  page.charts.push_back(
      score_chart({"scores",
                   training ? "Training scores" : "Scores",
                   "A score above the threshold is called a case.",
                   {model.threshold_varies ? "Score less the subject's own threshold" : "Score"}},
                  by_class(sample, model.against_threshold(sample)), model.threshold, model.low_threshold));
  if (evaluation.risks)
    add_risk_charts(page.charts, *evaluation.risks, "the panel", rival ? rival->name : "", evaluation.level);
  if (rival) {
    page.charts.push_back(dot_chart({"against",
                                     "The panel and " + rival->name,
                                     fmt::format("Bars are {} intervals.", percent(evaluation.level)),
                                     {measure}},
                                    {label, rival->name}, {{"", {evaluation.figures[m], rival->figures[m]}}},
                                    std::nullopt));
  }

  add_results(page, report_on(evaluation, data.summary, updated), data.summary);
  add_formula(page,
              model.data.counts.cases == 0 ? "The panel was written out, not fitted."
                                           : fmt::format("The panel was fitted by \"{}\" to {}.",
                                                         model.method, count_subjects(model.data)),
              model, data, false);
  std::vector<std::string> described = sample.names();
  if (options.against_calls) std::erase(described, *options.against_calls);
  add_subjects(page, data, described);
  add_ending(
      page,
      {method_for_rows(data, model.fills_gaps()), method_for_target(target),
       fmt::format("The formula and its threshold ({}) were fixed beforehand, and nothing was refitted.",
                   model.threshold_rule),
       training ? "Some or all of these are its training rows, so no interval or test is given."
                : method_for(options.inference, evaluation.level, data, evaluation.figures[0].reason.empty()),
       training ? "" : "The figures hold only if none of these subjects was used to fit the panel.",
       evaluation.minimums.empty()
           ? ""
           : "Each stated minimum was tested one-sidedly, by the binomial distribution.",
       method_for(evaluation.breakdown),
       rival ? fmt::format("The comparison with {} was paired, on the same rows.", rival->name) : "",
       rival && rival->accuracy && !training
           ? "Their calls were compared by McNemar's exact test, with Tango's interval."
           : "",
       evaluation.population
           ? fmt::format("Predictive values take the rows {}.", describe(*evaluation.population))
           : "",
       evaluation.risks ? method_for(*evaluation.risks, false) : "",
       updated != nullptr ? "The risks were then recalibrated by a logistic regression on the same score."
                          : ""},
      data);
  return page;
}

}  // namespace rocsmith
