#include "io/layout/reshape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/cells/cell_text.hpp"
#include "io/columns/follow_up_columns.hpp"
#include "io/layout/taken_cells.hpp"
#include "io/limits.hpp"
#include "io/rows/conditions.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// Applies the conditions, and counts the groups that they leave no row of.
RowGroups select_groups(Table& table, std::size_t ids, const std::vector<std::string>& conditions) {
  RowGroups all(table, ids);
  if (conditions.empty()) return all;
  const std::size_t earlier = table.not_selected;
  select_rows(table, conditions);
  RowGroups kept(table, ids);
  table.not_selected = earlier + all.first_rows.size() - kept.first_rows.size();
  return kept;
}

std::vector<double> times_in(const Table& table, const Request& request) {
  const std::optional<std::string>& visit = request.wanted.visit;
  const Take take = take_named(request.options.take);
  if (!visit || !table.has(*visit) || take == Take::only || take == Take::mean) return {};
  const NumberColumn times = read_visit_times(table, *visit);
  return {times.values.begin(), times.values.end()};
}

std::set<std::size_t> places_of(const Table& table, const std::vector<std::string>& names) {
  std::set<std::size_t> places;
  for (const std::string& name : names) {
    if (table.has(name)) places.insert(table.find(name));
  }
  return places;
}

[[noreturn]] void refuse_disagreement(const Table& table, std::size_t column, std::array<Index, 2> rows,
                                      std::string_view why) {
  const Column& cells = table.columns[column];
  throw InputError(fmt::format("{}: {} differs from {} in row {}, {}", table.where(rows[1], column),
                               in_quotes(cells.label(rows[1])), in_quotes(cells.label(rows[0])),
                               table.row_numbers[rows[0]], why));
}

/// Leaves one row for each group, and in it the cells that `taken` has for each column.
void replace_rows(Table& table, const RowGroups& groups, std::vector<Column> taken) {
  if (groups.first_rows.empty()) throw InputError(fmt::format("{} has no row with an id", table.source));
  table.keep_rows(groups.first_rows);
  for (std::size_t j = 0; j < taken.size(); ++j) {
    if (taken[j].numbers.empty()) continue;
    Column& column = table.columns[j];
    column.numbers = std::move(taken[j].numbers);
    column.text_of_row = std::move(taken[j].text_of_row);
    column.texts = std::move(taken[j].texts);
    column.censoring_of_text = std::move(taken[j].censoring_of_text);
    column.source_rows = std::move(taken[j].source_rows);
    column.fault = std::move(taken[j].fault);
  }
}

void refuse_orphans(const Table& table, std::size_t column, const RowGroups& groups, const Column* values) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (groups.of_row[row] < 0 && (values == nullptr || !values->is_missing(row)))
      throw InputError(
          fmt::format("{} is empty, so the row's values belong nowhere. Fill it in, or remove the row.",
                      table.where(row, column)));
  }
}

}  // namespace

void widen(Table& table, const Request& request, std::vector<std::string>& conditions) {
  const ReadOptions& options = request.options;
  const std::size_t names = table.find(options.long_columns[0]);
  const std::size_t values = table.find(options.long_columns[1]);
  const std::size_t ids = table.find(options.sample.value());
  if (std::set{names, values, ids}.size() < 3)
    throw InputError("--long and --sample need three different columns");
  std::vector<std::string> own;
  const auto is_own = [&](const std::string& text) {
    return table.has(std::string(trimmed(std::string_view(text).substr(0, text.find_first_of("=!<>")))));
  };
  std::ranges::copy_if(conditions, std::back_inserter(own), is_own);
  std::erase_if(conditions, is_own);
  const RowGroups samples = select_groups(table, ids, own);
  const RowGroups assays(table, names);
  refuse_orphans(table, ids, samples, &table.columns[values]);
  refuse_orphans(table, names, assays, &table.columns[values]);
  // Few rows can name very many samples and assays.
  check_size(samples.first_rows.size(), assays.first_rows.size(), limits::sheet_cells,
             table.source + ", with a column for each assay,");

  const Take take = take_named(options.take);
  const std::vector<double> times = times_in(table, request);
  std::vector<Column> measured = CellTaker(table, samples, take, times).columns_from(values, &assays);
  for (std::size_t k = 0; k < measured.size(); ++k) {
    measured[k].name = table.columns[names].label(assays.first_rows[k]);
    // The values' heading may say that they are cycle thresholds.
    measured[k].aliases = {fmt::format("{} {}", measured[k].name, table.columns[values].name)};
  }

  const std::set<std::size_t> needed = places_of(table, request.wanted.names);
  const std::optional<std::string>& visit = request.wanted.visit;
  const CellTaker by_time(table, samples, take == Take::last ? take : Take::first, times);
  const CellTaker by_place(table, samples, Take::first, {});
  std::vector<Column> described(table.columns.size());
  std::vector<std::string> varying;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    if (j == names || j == values) continue;
    Column& column = table.columns[j];
    if (const std::string name = folded(column.name); name == "unit" || name == "units") {
      if (const auto rows = disagreement(column, assays))
        refuse_disagreement(table, j, *rows,
                            "for the same assay. Convert the values, or choose one unit with --where.");
    }
    const bool is_order = take != Take::only && visit && table.has(*visit) && table.find(*visit) == j;
    const auto rows = j == ids || is_order ? std::nullopt : disagreement(column, samples);
    if (rows && needed.contains(j)) refuse_disagreement(table, j, *rows, "for the same sample");
    if (rows) varying.push_back(in_quotes(column.name));
    if (rows) continue;
    if (j != ids) described[j] = std::move((is_order ? by_time : by_place).columns_from(j).front());
    column.is_annotation = true;
  }
  replace_rows(table, samples, std::move(described));
  std::erase_if(table.columns, [](const Column& column) { return !column.is_annotation; });
  table.notes.push_back(fmt::format(
      "The long table has {} and {}.{}", count_of(table.rows(), "sample"), count_of(measured.size(), "assay"),
      varying.empty() ? ""
                      : fmt::format(" Left behind, since they vary within a sample: {}.", list_of(varying))));
  std::ranges::move(measured, std::back_inserter(table.columns));
}

void merge_subjects(Table& table, const Request& request, const std::vector<std::string>& conditions) {
  const WantedColumns& wanted = request.wanted;
  const std::size_t ids = table.find(wanted.subject.value());
  const std::size_t visit = wanted.visit ? table.find(*wanted.visit) : ids;
  const RowGroups subjects = select_groups(table, ids, conditions);
  refuse_orphans(table, ids, subjects, nullptr);
  for (const std::size_t j : places_of(table, wanted.per_subject)) {
    if (const auto rows = j == ids ? std::nullopt : disagreement(table.columns[j], subjects))
      refuse_disagreement(table, j, *rows,
                          "for the same subject. --take needs one for each; choose the rows with --where.");
  }
  const Take take = take_named(request.options.take);
  const CellTaker taker(table, subjects, take, times_in(table, request));
  std::vector<Column> taken(table.columns.size());
  for (std::size_t j = 0; j < taken.size(); ++j) {
    if (j != ids) taken[j] = std::move(taker.columns_from(j).front());
  }
  table.notes.push_back(
      fmt::format("{} are made into {}, with the {} value of each column{}.", count_of(table.rows(), "row"),
                  count_of(subjects.first_rows.size(), "subject"), request.options.take.value(),
                  take == Take::mean ? ""
                  : wanted.visit     ? fmt::format(" by {}", in_quotes(*wanted.visit))
                                     : " in the file's order"));
  replace_rows(table, subjects, std::move(taken));
  table.columns[ids].is_annotation = table.columns[visit].is_annotation = true;
}

}  // namespace rocsmith
