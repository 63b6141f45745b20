#include "io/columns/study_columns.hpp"

#include <fmt/format.h>

#include "io/cells/labels.hpp"
#include "io/columns/column_names.hpp"
#include "io/columns/data_checks.hpp"
#include "io/rows/conditions.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

RowColumn subgroup_in(const Table& table, const std::string& item, std::span<const Index> rows) {
  if (table.has(item) || item.find_first_of("=<>") == std::string::npos)
    return levels_in(table, table.find(item), rows, "--subgroup");
  const auto [j, holds] = read_condition(table, item, "--subgroup");
  RowColumn column{item, {}, {"no", "yes"}};
  for (const Index row : rows)
    column.values.push_back(table.columns[j].is_missing(row) ? missing_value
                                                             : static_cast<double>(holds[row]));
  return column;
}

RowColumn covariate_in(const Table& table, const std::string& item, std::span<const Index> rows) {
  const std::size_t j = table.find(table.has(item) ? item : covariate_name(item));
  const Column& cells = table.columns[j];
  const bool has_codes = is_design_name(cells.name) &&
                         std::ranges::none_of(cells.numbers, [](double x) { return x > std::floor(x); });
  if (!table.has(item) || has_codes || holds_labels(cells)) return levels_in(table, j, rows, "--adjust");
  RowColumn column{cells.name, gather(marker_values(table, j), rows)};
  if (const auto bare = std::ranges::find_if(column.values, [](double x) { return std::isinf(x); });
      bare != column.values.end())
    throw InputError(table.where(rows[bare - column.values.begin()], j) +
                     ": a covariate cannot lie beyond a limit that is not stated");
  return column;
}

}  // namespace

bool holds_labels(const Column& column) {
  return is_categorical(column) ||
         (!column.texts.empty() &&
          std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x); }));
}

std::string covariate_name(const std::string& item) {
  constexpr std::string_view opening = "factor(";
  return item.starts_with(opening) && item.ends_with(')')
             ? item.substr(opening.size(), item.size() - opening.size() - 1)
             : item;
}

RowColumn levels_in(const Table& table, std::size_t column, std::span<const Index> rows,
                    std::string_view option) {
  const Column& cells = table.columns[column];
  const Labelling labelling(cells);
  std::vector<double> places(labelling.labels.size(), missing_value);
  for (const Index row : rows) {
    if (labelling.of_row[row] >= 0) places[labelling.of_row[row]] = 0;
  }
  const std::size_t count = std::ranges::count(places, 0.0);
  if (count == 0)
    throw InputError(fmt::format("{}: column {} of {} is empty in the rows that are analysed", option,
                                 in_quotes(cells.name), table.source));
  if (count > most_levels) {
    throw InputError(
        fmt::format("{}: column {} of {} has {} levels, and the most is {}.{}", option, in_quotes(cells.name),
                    table.source, count, most_levels,
                    option == "--subgroup" && cells.texts.empty()
                        ? fmt::format(" Split a measurement by a condition, as in --subgroup {}.",
                                      in_quotes(cells.name + ">=50"))
                        : ""));
  }
  RowColumn result{cells.name};
  for (const std::size_t label : labelling.natural_order(cells)) {
    if (std::isnan(places[label])) continue;
    places[label] = static_cast<double>(result.levels.size());
    result.levels.push_back(labelling.labels[label].name);
  }
  result.values.reserve(rows.size());
  for (const Index row : rows)
    result.values.push_back(labelling.of_row[row] >= 0 ? places[labelling.of_row[row]] : missing_value);
  return result;
}

RowColumn cells_in(const Table& table, const std::string& name, std::span<const Index> rows) {
  const Column& cells = table.columns[table.find(name)];
  RowColumn result{cells.name};
  for (const Index row : rows) {
    result.values.push_back(static_cast<double>(result.levels.size()));
    result.levels.push_back(cells.label(row));
  }
  return result;
}

StudyColumns read_study_columns(const Table& table, std::span<const Index> rows, const DataOptions& options) {
  StudyColumns columns;
  for (const std::string& item : options.subgroups)
    columns.subgroups.push_back(subgroup_in(table, item, rows));
  for (const std::string& item : options.covariates)
    columns.covariates.push_back(covariate_in(table, item, rows));
  if (!options.site) return columns;
  const std::size_t j = table.find(*options.site);
  const RowColumn& site = columns.site.emplace(levels_in(table, j, rows, "--site"));
  if (const auto gap = std::ranges::find_if(site.values, [](double x) { return std::isnan(x); });
      gap != site.values.end())
    throw InputError(fmt::format("{}: the site is empty. Fill it in, or leave such rows out with --where {}.",
                                 table.where(rows[gap - site.values.begin()], j),
                                 in_quotes(site.name + "!=")));
  if (site.levels.size() < 2)
    throw InputError(
        fmt::format("--site needs two sites or more, but every row has {}", in_quotes(site.levels[0])));
  return columns;
}

}  // namespace rocsmith
