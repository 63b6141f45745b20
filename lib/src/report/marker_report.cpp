#include <numeric>

#include "report/breakdown_report.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_pairs_shown = 15;

std::string label_of(const MarkerRow& row) { return row.name + (row.lower_means_case ? " (low)" : ""); }

void add_measure(Report& report, const MarkerTable& table, std::size_t m) {
  Reasons reasons;
  const Measure measure = table.target.shown[m];
  TextTable text{.headings = {"Marker",
                              fmt::format("{} ({} interval)", heading_of(measure), percent(table.level)),
                              "SE", "p", "Holm", "BH"}};
  for (const MarkerRow& row : table.markers) {
    const Estimate& figure = row.figures[m];
    text.rows.push_back({label_of(row), with_interval(figure, decimals_for(measure)),
                         fixed(figure.se, decimals_for(measure)), p_value(figure.p), p_value(row.p_holm[m]),
                         p_value(row.p_benjamini_hochberg[m])});
    reasons.add(row.name, figure);
  }
  report.blocks.emplace_back(std::move(text));
  reasons.add_to(report);
}

void add_cutoffs(Report& report, const MarkerTable& table) {
  TextTable calls{.headings = {"Marker", "Case if", "TP", "FN", "FP", "TN"}};
  TextTable ratios{.headings = {"Marker"}};
  Reasons reasons;
  for (const MarkerRow& row : table.markers) {
    const Accuracy& accuracy = row.accuracy;
    calls.rows.push_back(
        {row.name,
         fmt::format("{} {:.{}g}", row.lower_means_case ? "<" : ">", row.threshold, row.threshold_digits),
         std::to_string(accuracy.true_positives), std::to_string(accuracy.false_negatives),
         std::to_string(accuracy.false_positives), std::to_string(accuracy.true_negatives)});
    ratios.rows.push_back({row.name});
    const std::vector<NamedEstimate> figures = named_estimates(accuracy);
    for (std::size_t k = 0; k < figures.size(); ++k) {
      TextTable& text = k < 2 ? calls : ratios;
      if (text.rows.size() == 1) text.headings.emplace_back(figures[k].heading);
      text.rows.back().push_back(with_interval(figures[k].figure, decimals_for(figures[k].key)));
      reasons.add(fmt::format("{} of {}", figures[k].heading, row.name), figures[k].figure);
    }
    if (row.equally_good > 1)
      calls.rows.back().push_back(fmt::format("most specific of {} tied", row.equally_good));
  }
  report.blocks.emplace_back(Heading{fmt::format(
      "{}{}:",
      table.cutoffs_given
          ? "At the given cut-offs"
          : fmt::format("Cut-offs by {}. They were chosen on these rows, so their figures are optimistic",
                        describe(table.cutoff)),
      table.prevalence ? fmt::format("; predictive values are at prevalence {:g}", *table.prevalence) : "")});
  report.blocks.emplace_back(std::move(calls));
  if (table.weighted) report.blocks.emplace_back(rows_and_subjects_note);
  report.blocks.emplace_back(std::move(ratios));
  reasons.add_to(report);
}

void add_tests(Report& report, const MarkerTable& table) {
  const Measure measure = table.target.measure;
  const std::size_t m = table.target.place_of(measure);
  if (!table.pairs.empty()) {
    std::vector<std::size_t> order(table.pairs.size());
    std::iota(order.begin(), order.end(), 0);
    const bool cut = order.size() > std::max(most_pairs_shown, table.markers.size());
    if (cut) {
      std::ranges::stable_sort(order, {},
                               [&](std::size_t k) { return table.pairs[k].differences[m].p.value_or(1); });
      order.resize(most_pairs_shown);
    }
    TextTable text{.headings = {"First", "Second", "First minus second", "p", "Holm"}, .word_columns = 2};
    Reasons reasons;
    for (const std::size_t k : order) {
      const PairedTest& pair = table.pairs[k];
      reasons.add(table.markers[pair.first].name + " minus " + table.markers[pair.second].name,
                  pair.differences[m]);
      text.rows.push_back({table.markers[pair.first].name, table.markers[pair.second].name,
                           with_interval(pair.differences[m], decimals_for(measure)),
                           p_value(pair.differences[m].p), p_value(table.pairs_p_holm[k])});
    }
    report.blocks.emplace_back(Heading{fmt::format(
        "Paired tests of {}{}:", describe(measure, table.target.range),
        cut ? fmt::format(" (the {} clearest of {}; --format json has all)", order.size(), table.pairs.size())
            : "")});
    report.blocks.emplace_back(std::move(text));
    reasons.add_to(report);
  }
  if (!table.joint) return;
  const JointTest& joint = *table.joint;
  report.blocks.emplace_back(joint.p
                                 ? fmt::format("Joint test that all the AUCs are equal: chi-squared {:.2f} "
                                               "on {} degrees of freedom, p {}{}.",
                                               joint.chi_squared, joint.degrees_of_freedom, p_value(joint.p),
                                               joint.reason.empty() ? "" : " (" + joint.reason + ")")
                                 : fmt::format("No joint test of the AUCs: {}.", joint.reason));
}

Json json_of(const MarkerRow& row, const MarkerTable& table, const EstimateRows& rows) {
  const Target& target = table.target;
  Json json = with_room(Json::object(), 10 + row.figures.size());
  json["name"] = row.name;
  json["direction"] = row.lower_means_case ? "lower" : "higher";
  json["direction_learned"] = table.direction_learned;
  json["seems_reversed"] = row.seems_reversed;
  rows.set(json, "cases", row.cases);
  rows.set(json, "controls", row.controls);
  rows.set(json, "case_median", row.case_median);
  rows.set(json, "control_median", row.control_median);
  json["logistic"] = rows.add("logistic", row.logistic);
  move_into(json, rows.add(target, row.figures, [&](std::size_t m) {
    EstimateRows::Extras extras{{"p_holm", row.p_holm[m]}, {"p_bh", row.p_benjamini_hochberg[m]}};
    if (target.shown[m] == Measure::auc) extras.emplace_back("p_rank", row.p_rank);
    if (target.shown[m] == Measure::tpf)
      extras.insert(extras.end(),
                    {{"achieved_fpf", row.achieved_fpf}, {"interpolated", row.interpolated_tpf}});
    return extras;
  }));
  Json& cutoff = json["cutoff"] = with_room(Json::object(), 12);
  const EstimateRows calls = rows.with("kind", "at_threshold");
  calls.set(cutoff, "threshold", row.threshold);
  cutoff["equally_good"] = row.equally_good;
  calls.set(cutoff, row.accuracy);
  set_breakdown(json, row.breakdown, rows);
  return json;
}

Json json_of(const MarkerTable& table, const EstimateRows& rows) {
  const Target& target = table.target;
  Json json = with_room({{"target", json_of(target)},
                         {"level", table.level},
                         {"cutoff_rule", table.cutoffs_given ? "given" : describe(table.cutoff)}},
                        8);
  if (table.prevalence) json["prevalence"] = *table.prevalence;
  for (const MarkerRow& row : table.markers)
    json["markers"].push_back(json_of(row, table, rows.with("marker", row.name).with("kind", "marker")));
  json["pairs"] = Json::array();
  const EstimateRows pairs = rows.with("kind", "difference").of_differences();
  for (std::size_t k = 0; k < table.pairs.size(); ++k) {
    const std::string& first = table.markers[table.pairs[k].first].name;
    const std::string& second = table.markers[table.pairs[k].second].name;
    move_into(json["pairs"].emplace_back(Json{{"first", first}, {"second", second}}),
              pairs.with("marker", first)
                  .with("second", second)
                  .add(target, table.pairs[k].differences, [&](std::size_t m) {
                    return EstimateRows::Extras{
                        {"p_holm", target.shown[m] == target.measure ? table.pairs_p_holm[k] : std::nullopt}};
                  }));
  }
  if (const auto& joint = table.joint) {
    const auto df = static_cast<double>(joint->degrees_of_freedom);
    rows.with("kind", "joint")
        .add("chi_squared",
             {.estimate = joint->p ? std::optional(joint->chi_squared) : std::nullopt,
              .p = joint->p,
              .reason = joint->reason},
             {{"df", df}});
    json["joint"] =
        joint->p
            ? Json{{"chi_squared", joint->chi_squared}, {"df", joint->degrees_of_freedom}, {"p", *joint->p}}
            : Json{{"p", nullptr}};
    if (!joint->reason.empty()) json["joint"]["reason"] = joint->reason;
  }
  return json;
}

void add_cells(std::vector<DataTable::Cell>& row, const Estimate& figure) {
  for (const auto& [key, field] : estimate_fields) row.emplace_back((figure.*field).value_or(missing_value));
}

void add_estimate_headings(std::vector<std::string>& headings, const std::string& measure) {
  for (const auto& [key, field] : estimate_fields)
    headings.push_back(field == &Estimate::estimate ? measure : measure + "_" + key);
}

/// A row for each marker.
DataTable data_of(const MarkerTable& table) {
  DataTable data{{"marker", "direction", "cases", "controls", "case_median", "control_median", "logistic_p"}};
  for (const Measure measure : table.target.shown) {
    const std::string name(name_of(measure));
    add_estimate_headings(data.headings, name);
    data.headings.insert(data.headings.end(), {name + "_p_holm", name + "_p_bh"});
  }
  data.headings.insert(data.headings.end(), {"threshold", "true_positives", "false_negatives",
                                             "false_positives", "true_negatives"});
  for (const NamedEstimate& each : named_estimates(table.markers[0].accuracy))
    add_estimate_headings(data.headings, each.key);
  data.headings.emplace_back("reason");
  for (const MarkerRow& row : table.markers) {
    auto& cells = data.rows.emplace_back();
    cells = {row.name,
             std::string(row.lower_means_case ? "lower" : "higher") +
                 (table.direction_learned ? " (learned)" : ""),
             static_cast<double>(row.cases),
             static_cast<double>(row.controls),
             row.case_median,
             row.control_median,
             row.logistic.p.value_or(missing_value)};
    Reasons reasons;
    reasons.add("logistic_p", row.logistic);
    for (std::size_t m = 0; m < row.figures.size(); ++m) {
      reasons.add(name_of(table.target.shown[m]), row.figures[m]);
      add_cells(cells, row.figures[m]);
      cells.insert(cells.end(), {row.p_holm[m].value_or(missing_value),
                                 row.p_benjamini_hochberg[m].value_or(missing_value)});
    }
    cells.emplace_back(row.threshold);
    const Accuracy& accuracy = row.accuracy;
    for (const std::size_t count : {accuracy.true_positives, accuracy.false_negatives,
                                    accuracy.false_positives, accuracy.true_negatives}) {
      cells.emplace_back(static_cast<double>(count));
    }
    for (const NamedEstimate& each : named_estimates(accuracy)) {
      add_cells(cells, each.figure);
      reasons.add(each.key, each.figure);
    }
    cells.emplace_back(reasons.text());
  }
  // These follow, one estimate to a row.
  for (const MarkerRow& row : table.markers) {
    Json unused;
    if (!row.breakdown.empty())
      set_breakdown(unused, row.breakdown,
                    EstimateRows(data, {"kind", "column", "level", "measure"}).with("marker", row.name));
  }
  return data;
}

void add_tables(Report& report, const MarkerTable& table) {
  TextTable medians{.groups = {"", "", "Rows", "Rows", "Median", "Median", ""},
                    .headings = {"Marker", "Case is", "Cases", "Controls", "Cases", "Controls", "Logistic p"},
                    .word_columns = 2};
  Reasons reasons;
  for (const MarkerRow& row : table.markers) {
    reasons.add("the logistic p of " + row.name, row.logistic);
    medians.rows.push_back({row.name,
                            std::string(row.lower_means_case ? "lower" : "higher") +
                                (table.direction_learned ? " (learned)" : ""),
                            std::to_string(row.cases), std::to_string(row.controls),
                            fmt::format("{:.4g}", row.case_median), fmt::format("{:.4g}", row.control_median),
                            p_value(row.logistic.p)});
  }
  report.blocks.emplace_back(std::move(medians));
  reasons.add_to(report);
  const bool all_few = std::ranges::all_of(table.markers, &MarkerRow::has_few_subjects);
  for (std::size_t m = 0; m < table.target.shown.size(); ++m) {
    const Measure measure = table.target.shown[m];
    report.blocks.emplace_back(
        Heading{fmt::format("{}, {}{}:", describe(measure, table.target.range),
                            measure != Measure::auc ? "tested for better than chance"
                            : all_few               ? "tested against 0.5"
                                                    : "with DeLong's test against 0.5",
                            measure == Measure::auc && table.markers.size() > 1 && !all_few
                                ? ". Holm and BH adjust the larger of its p and Mann and Whitney's"
                                : "")});
    add_measure(report, table, m);
  }
  add_cutoffs(report, table);
  add_tests(report, table);
  for (const MarkerRow& row : table.markers)
    add_breakdown(report, row.breakdown, row.name, table.target.range, table.level);
}

}  // namespace

Report report_on(const MarkerTable& table, const DataSummary& data, std::optional<Format> only) {
  const auto wanted = [&](Format format) { return only.value_or(format) == format; };
  Report report{.blocks = {describe(data)}, .notes = table.notes};
  if (wanted(Format::table)) add_tables(report, table);
  if (wanted(Format::csv)) report.data = data_of(table);
  wanted(Format::json) ? finish(report, "roc", data, json_of(table, {})) : add_notes(report, data);
  return report;
}

Columns estimates_of(const MarkerTable& table) {
  DataTable data;
  json_of(table,
          EstimateRows(data, {"marker", "second", "kind", "measure"}, {"p_holm", "p_bh", "standardised"}));
  return columns_of(data);
}

Sample oriented_marker(const MarkerTable& table, const Sample& sample, Index j) {
  const Sample own = measured_part(sample, std::array{j}).value();
  return own.with_values(own.markers() * (table.markers[j].lower_means_case ? -1 : 1));
}

Columns curves_of(const MarkerTable& table, const Sample& sample) {
  Columns columns{{"marker", {}, sample.names()}, {"threshold"}, {"fpf"}, {"tpf"}};
  for (Index j = 0; j < sample.marker_count(); ++j) {
    const Sample own = oriented_marker(table, sample, j);
    const RocCurve curve(by_class(own, own.markers()));
    for (std::size_t k = 0; k < curve.points().size(); ++k) {
      const RocCurve::Point& point = curve.points()[k];
      add_row(columns, j, curve.threshold_at(k) * (table.markers[j].lower_means_case ? -1 : 1),
              point.false_positives / curve.controls(), point.true_positives / curve.cases());
    }
  }
  return columns;
}

}  // namespace rocsmith
