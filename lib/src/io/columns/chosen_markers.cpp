#include "io/columns/chosen_markers.hpp"
#include "io/rows/counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "io/cells/censoring.hpp"
#include "io/cells/model_cells.hpp"
#include "io/columns/column_names.hpp"
#include "io/columns/data_checks.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// By the rule that a model would learn from these rows.
void fill_bare_limits(NumberColumn& marker, DataSummary& summary) {
  if (marker.values.size() < 2 || std::ranges::none_of(marker.values, [](double x) { return std::isinf(x); }))
    return;
  const MarkerRule rule =
      learn_rules(Sample(as_vector(marker.values), 1, {marker.name}), {.impute_median = true}).front();
  for (const double gap : {below_limit, above_limit}) {
    const std::size_t cells = std::ranges::count(marker.values, gap);
    if (cells == 0) continue;
    std::ranges::replace(marker.values, gap, rule.apply(gap));
    summary.notes.push_back(fmt::format("{} has {} {} the limit of detection, taken as {:g}.",
                                        in_quotes(marker.name), count_of(cells, "value"),
                                        gap < 0 ? "below" : "above", rule.apply(gap)));
  }
}

/// Each row's score, and whether the model was fitted to any of those that have an outcome.
std::pair<Vector, bool> scores_of(const Model& model, const Table& table, std::span<const Outcome> outcomes,
                                  DataSummary& summary) {
  ModelCells cells(table, model);
  Matrix values(table.rows(), model.columns().size());
  for (Index j = 0; j < values.cols(); ++j) values.col(j) = as_vector(cells.read_for_study(j, summary.notes));
  values = cells.term_values(std::move(values));
  std::ranges::move(cells.notes(), std::back_inserter(summary.notes));
  Vector scores = model.against_threshold(values, model.markers());
  for (const std::size_t row : cells.unscorable_rows()) view(scores)[row] = missing_value;
  std::vector<Index> rows;
  Index cases = 0;
  for (const Outcome outcome : {Outcome::case_, Outcome::control}) {
    cases = std::ssize(rows);
    for (Index row = 0; row < scores.size(); ++row) {
      if (outcomes[row] == outcome && !std::isnan(scores[row])) rows.push_back(row);
    }
  }
  const bool is_known = has_training_rows(model, values(std::span(rows), Eigen::all), cases);
  return {std::move(scores), is_known};
}

}  // namespace

Table ChosenMarkers::read_file(const DataSource& source, ReadOptions options, WantedColumns wanted) const {
  for (const auto& [name, model] : choice_.models) adopt_codes(model, options);
  wanted.names.insert(wanted.names.end(), choice_.columns.begin(), choice_.columns.end());
  Table table = read_table(source, options, wanted);
  refuse_counts(table);
  return table;
}

ChosenMarkers::Chosen ChosenMarkers::read(const Table& table, const std::vector<std::string>& other_roles,
                                          const OutcomeOptions& outcome, std::span<const Outcome> outcomes,
                                          DataSummary& summary) const {
  Chosen chosen{.markers = {}, .roles = {std::vector(table.columns.size(), Role::unused)}};
  Roles& roles = chosen.roles;
  const std::vector<std::string> columns = expand_patterns(table, choice_.columns, other_roles);
  for (const auto& [names, role] : {std::pair(&other_roles, Role::grouping), {&columns, Role::marker}}) {
    for (const std::string& name : *names) {
      if (std::exchange(roles.of_column[table.find(name)], role) != Role::unused)
        throw InputError(fmt::format("{} is given twice, or in two roles", in_quotes(name)));
    }
  }
  summary.markers = columns;
  for (const auto& [name, model] : choice_.models) {
    refuse_swapped_classes(model, outcome, summary);
    const auto [scores, is_known] = scores_of(model, table, outcomes, summary);
    chosen.markers.push_back({"the score of " + name, {scores.begin(), scores.end()}});
    chosen.has_training_rows = chosen.has_training_rows || is_known;
    for (const std::string& marker : model.column_names()) {
      if (std::ranges::count(summary.markers, marker) == 0) summary.markers.push_back(marker);
    }
  }
  roles.names = summary.markers;
  roles.markers = table.find_all(roles.names);
  for (const std::size_t j : roles.markers) roles.of_column[j] = Role::marker;
  if (!choice_.models.empty()) {
    summary.notes.emplace_back(
        chosen.has_training_rows
            ? "The model was fitted to this file, or to some of its rows, so its figures here are "
              "optimistic: nothing allows "
              "for the fitting. Judge it on new subjects."
            : "The figures take the model as fixed. They hold only if it was fitted to other subjects.");
  }
  std::set<std::size_t> lower;
  for (const std::string& name : choice_.lower) lower.insert(table.find(name));
  for (const std::string& name : columns) {
    const std::size_t place = table.find(name);
    NumberColumn& marker =
        chosen.markers.emplace_back(NumberColumn{table.columns[place].name, marker_values(table, place)});
    hold_to_common_limits(table.columns[place], marker.values, summary.notes);
    fill_bare_limits(marker, summary);
    const bool is_lower = lower.erase(place) > 0;
    if (is_lower) marker.name = "negated " + marker.name;
    for (double& value : marker.values) value = is_lower ? 0 - value : 0 + value;  // Neither gives -0.0.
  }
  if (!lower.empty()) {
    throw InputError(fmt::format("--lower has no effect on {}, which is not one of --markers",
                                 in_quotes(table.columns[*lower.begin()].name)));
  }
  return chosen;
}

}  // namespace rocsmith
