#include "io/chosen_markers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "io/data_checks.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/io/new_data.hpp"

namespace rocsmith {
namespace {

/// By the rule that a model would learn from these rows.
void fill_below_limit(NumberColumn& marker, DataSummary& summary) {
  const std::size_t gaps = std::ranges::count(marker.values, below_limit);
  if (gaps == 0 || marker.values.size() < 2) return;
  const Sample sample(as_vector(marker.values), 1, {marker.name});
  const double stand_in = learn_rules(sample, {.impute_median = true}).front().apply(below_limit);
  std::ranges::replace(marker.values, below_limit, stand_in);
  summary.notes.push_back(fmt::format("{} has {} below the limit of detection, taken as {:g}.",
                                      in_quotes(marker.name), count_of(gaps, "value"), stand_in));
}

/// A model does not name its training file, but it bears two marks of it besides the number of rows: its
/// threshold lies midway between two of the scores and, unless they were weighted, it holds their mean.
bool was_fitted_to(const Model& model, const Table& table) {
  if (model.data.counts.rows_read != table.rows()) return false;
  const Vector all = score_rows(table, model);
  std::vector<double> scores(all.begin(), all.end());
  std::erase_if(scores, [](double score) { return std::isnan(score); });
  std::ranges::sort(scores);
  const auto above = std::ranges::upper_bound(scores, model.threshold);
  if (scores.empty()) return false;
  if (above != scores.begin() && above != scores.end() && std::midpoint(above[-1], *above) == model.threshold)
    return true;
  double mean = model.intercept;
  for (const Term& term : model.terms) mean += term.coefficient * term.mean;
  return std::abs(as_vector(scores).mean() - mean) <= 1e-11 * (scores.back() - scores.front());
}

}  // namespace

Table ChosenMarkers::read_file(const DataSource& source, ReadOptions options, WantedColumns wanted) const {
  for (const auto& [name, model] : choice_.models) adopt_codes(model, options);
  wanted.names.insert(wanted.names.end(), choice_.columns.begin(), choice_.columns.end());
  return read_table(source, options, wanted);
}

std::vector<NumberColumn> ChosenMarkers::read(const Table& table, std::vector<std::string> other_roles,
                                              DataSummary& summary) const {
  std::set<std::size_t> taken;
  other_roles.insert(other_roles.end(), choice_.columns.begin(), choice_.columns.end());
  for (const std::string& name : other_roles) {
    if (!taken.insert(table.find(name)).second)
      throw InputError(fmt::format("{} is given twice, or in two roles", in_quotes(name)));
  }
  std::vector<NumberColumn> markers;
  for (const auto& [name, model] : choice_.models) {
    const Vector scores = score_rows(table, model);
    markers.push_back({"the score of " + name, {scores.begin(), scores.end()}});
  }
  if (!choice_.models.empty()) {
    summary.notes.emplace_back(
        fitted_to(table)
            ? "The model was fitted to this file, so its figures here are optimistic: nothing allows "
              "for the fitting. Judge it on new subjects."
            : "The figures take the model as fixed. They hold only if it was fitted to other subjects.");
  }
  std::set<std::size_t> lower;
  for (const std::string& name : choice_.lower) lower.insert(table.find(name));
  for (const std::string& name : choice_.columns) {
    const std::size_t place = table.find(name);
    NumberColumn& marker =
        markers.emplace_back(NumberColumn{table.columns[place].name, marker_values(table, place)});
    fill_below_limit(marker, summary);
    if (lower.erase(place) == 0) continue;
    marker.name = "negated " + marker.name;
    for (double& value : marker.values) value = 0 - value;
  }
  if (!lower.empty()) {
    throw InputError(fmt::format("--lower has no effect on {}, which is not one of --markers",
                                 in_quotes(table.columns[*lower.begin()].name)));
  }
  return markers;
}

bool ChosenMarkers::fitted_to(const Table& table) const {
  return std::ranges::any_of(choice_.models,
                             [&](const auto& named) { return was_fitted_to(named.second, table); });
}

}  // namespace rocsmith
