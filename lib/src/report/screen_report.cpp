#include "report/parts.hpp"
#include "report/shard_json.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankedPanel, value, markers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScreenState, fingerprint, shards_done, shards, panels, top, fold_best,
                                   tallies, paired_values)

namespace {

/// One for each of the panel's markers.
std::vector<double> coefficients_of(const PanelMethod& method) {
  const Vector coefficients = standardised_coefficients(method.fit);
  return {coefficients.begin(), coefficients.end()};
}

TextTable panel_table(const Screen& screen) {
  const Target& target = screen.target;
  TextTable table{
      .groups = {"", ""}, .headings = {"", "Markers (standardised coefficient)"}, .word_columns = 2};
  const auto add_column = [&](const std::string& group, Measure measure, std::size_t method,
                              std::vector<double> PanelMethod::*values) {
    table.groups.push_back(group);
    table.headings.emplace_back(heading_of(measure));
    for (std::size_t k = 0; k < screen.panels.size(); ++k) {
      table.rows[k].push_back(
          fixed((screen.panels[k].methods[method].*values)[target.place_of(measure)], decimals_for(measure)));
    }
  };
  for (const ScreenedPanel& panel : screen.panels) {
    const std::vector<double> coefficients = coefficients_of(panel.methods[0]);
    std::vector<std::string> terms;
    for (std::size_t j = 0; j < coefficients.size(); ++j)
      terms.push_back(fmt::format("{} ({:.2f})", panel.markers[j], coefficients[j]));
    table.rows.push_back({std::to_string(table.rows.size() + 1), list_of(terms)});
  }
  for (const Measure measure : target.shown) {
    if (screen.cross_validated) add_column("Held out, pooled", measure, 0, &PanelMethod::pooled);
  }
  for (const Measure measure : target.shown) add_column("Training", measure, 0, &PanelMethod::training);
  for (std::size_t method = 1; method < screen.method_names.size(); ++method) {
    add_column("By " + screen.method_names[method], target.measure, method,
               screen.cross_validated ? &PanelMethod::pooled : &PanelMethod::training);
  }
  return table;
}

void add_contests(Report& report, const Screen& screen) {
  if (screen.contests.empty()) return;
  TextTable table{.headings = {"First", "Second", "Judged on", "First wins", "Tie", "Second wins"},
                  .word_columns = 3};
  for (const Contest& contest : screen.contests) {
    table.rows.push_back(
        {screen.method_names[contest.first], screen.method_names[contest.second],
         fmt::format("{} {}", contest.pooled ? "held-out" : "training", heading_of(contest.measure))});
    for (const std::uint64_t count : contest.tally) table.rows.back().push_back(std::to_string(count));
  }
  report.blocks.emplace_back(Heading{
      screen.cross_validated
          ? "In how many panels each objective wins:"
          : "In how many panels each objective wins. On the training rows each is bound to win on its "
            "own measure; --cross-validate shows whether that holds:"});
  report.blocks.emplace_back(std::move(table));
}

void add_selection(Report& report, const Screen& screen) {
  if (screen.selection.empty()) {
    report.blocks.emplace_back(
        screen.is_whole() ? "The top panel's figures are optimistic, since it was picked for them."
                          : "This is one shard. Save each with --format json, and join them with --merge.");
    return;
  }
  TextTable table;
  for (std::size_t m = 0; m < screen.selection.size(); ++m) {
    const Measure measure = screen.target.shown[m];
    table.rows.push_back(
        {describe(measure, screen.target.range), with_interval(screen.selection[m], decimals_for(measure))});
  }
  report.blocks.emplace_back(
      Heading{fmt::format("The top panel's figures are optimistic, since it was picked for them. Screening "
                          "again within each fold, taking "
                          "the best on its training rows and scoring the held-out ones gives (with 95% "
                          "intervals; the top panel won "
                          "{} of {} folds):",
                          screen.folds_agreeing, screen.folds * screen.repeats)});
  report.blocks.emplace_back(std::move(table));
}

Json json_of(const PanelMethod& method, const Target& target, const EstimateRows& rows) {
  Json json{{"coefficients", coefficients_of(method)},
            {"training", rows.with("kind", "training").add(target, point_estimates(method.training))}};
  if (!method.pooled.empty())
    json["pooled"] = rows.with("kind", "pooled").add(target, point_estimates(method.pooled));
  json["status"] = describe(method.fit.search.stop);
  return json;
}

Json json_of(const Screen& screen, const EstimateRows& rows) {
  Json json{{"target", json_of(screen.target)},
            {"objectives", screen.method_names},
            {"size", screen.size},
            {"screened", screen.state.panels},
            {"ranked_by", screen.cross_validated ? "pooled" : "training"},
            {"panels", Json::array()}};
  for (const ScreenedPanel& panel : screen.panels) {
    Json entry{{"markers", panel.markers}};
    const EstimateRows own = rows.with("rank", static_cast<double>(json["panels"].size() + 1))
                                 .with("markers", list_of(panel.markers));
    move_into(entry, json_of(panel.methods[0], screen.target, own.with("objective", screen.method_names[0])));
    for (std::size_t k = 1; k < panel.methods.size(); ++k)
      entry["others"][screen.method_names[k]] =
          json_of(panel.methods[k], screen.target, own.with("objective", screen.method_names[k]));
    json["panels"].push_back(std::move(entry));
  }
  for (const Contest& contest : screen.contests) {
    const std::string& first = screen.method_names[contest.first];
    const std::string& second = screen.method_names[contest.second];
    const char* kind = contest.pooled ? "pooled" : "training";
    Json& entry = json["contests"].emplace_back(
        Json{{"first", first}, {"second", second}, {"kind", kind}, {"measure", name_of(contest.measure)}});
    const EstimateRows own = rows.with("objective", first)
                                 .with("second", second)
                                 .with("kind", fmt::format("contest_{}_{}", kind, name_of(contest.measure)));
    own.set(entry, "first_wins", contest.tally[0]);
    own.set(entry, "ties", contest.tally[1]);
    own.set(entry, "second_wins", contest.tally[2]);
  }
  if (!screen.selection.empty()) {
    json["selection"] = {{"folds", screen.folds},
                         {"repeats", screen.repeats},
                         {"folds_agreeing", screen.folds_agreeing},
                         {"pooled", rows.with("objective", screen.method_names[0])
                                        .with("kind", "selection")
                                        .add(screen.target, screen.selection)}};
  }
  if (!screen.is_whole()) json["shard"] = nlohmann::json(screen.state);
  return json;
}

DataTable data_of(const Screen& screen) {
  DataTable data{{"rank", "objective"}};
  for (int j = 1; j <= screen.size; ++j)
    data.headings.insert(data.headings.end(),
                         {fmt::format("marker_{}", j), fmt::format("standardised_{}", j)});
  for (const Measure measure : screen.target.shown)
    data.headings.push_back(fmt::format("training_{}", name_of(measure)));
  for (const Measure measure : screen.target.shown) {
    if (screen.cross_validated) data.headings.push_back(fmt::format("pooled_{}", name_of(measure)));
  }
  for (std::size_t rank = 0; rank < screen.panels.size(); ++rank) {
    const ScreenedPanel& panel = screen.panels[rank];
    for (std::size_t k = 0; k < panel.methods.size(); ++k) {
      auto& cells = data.rows.emplace_back(
          std::vector<DataTable::Cell>{static_cast<double>(rank + 1), screen.method_names[k]});
      const std::vector<double> coefficients = coefficients_of(panel.methods[k]);
      for (std::size_t j = 0; j < coefficients.size(); ++j)
        cells.insert(cells.end(), {panel.markers[j], coefficients[j]});
      cells.insert(cells.end(), panel.methods[k].training.begin(), panel.methods[k].training.end());
      cells.insert(cells.end(), panel.methods[k].pooled.begin(), panel.methods[k].pooled.end());
    }
  }
  // What to expect of "take the top panel" stands beside that panel's optimistic figures.
  for (std::size_t m = 0; m < screen.selection.size(); ++m) {
    const Estimate& figure = screen.selection[m];
    for (const auto& [suffix, value] :
         {std::pair("", figure.estimate), {"_lower", figure.lower}, {"_upper", figure.upper}}) {
      data.headings.push_back(fmt::format("selection_{}{}", name_of(screen.target.shown[m]), suffix));
      data.rows.front().emplace_back(value.value_or(missing_value));
    }
  }
  return data;
}

}  // namespace

Report report_on(const Screen& screen, const DataSummary& data) {
  const Target& target = screen.target;
  Report report{.blocks = {describe(data),
                           Heading{fmt::format(
                               "The best {} of {} of {}, fitted by {} and ranked by {} {}. {}",
                               screen.panels.size(), count_of(screen.state.panels, "panel"), screen.size,
                               screen.method_names[0], screen.cross_validated ? "held-out" : "training",
                               heading_of(target.measure), describe_measures(target))},
                           panel_table(screen)},
                .data = data_of(screen),
                .notes = screen.notes};
  add_selection(report, screen);
  add_contests(report, screen);
  finish(report, "screen", data, json_of(screen, {}));
  return report;
}

Columns estimates_of(const Screen& screen) {
  DataTable table;
  json_of(screen, EstimateRows(table, {"rank", "markers", "objective", "second", "kind", "measure"},
                               {"standardised"}));
  return columns_of(table);
}

ScreenState parse_screen_shard(std::string_view json, const std::string& source) {
  return parse_shard<ScreenState>(json, source, "screen");
}

}  // namespace rocsmith
