#include "rocsmith/io/dataset.hpp"

#include <fmt/format.h>

#include <cmath>
#include <regex>
#include <set>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

bool is_identifier(const Column& column) {
  const std::regex name("(|id|.*[ _.]id|(patient|subject|sample)(id)?|index|row)", std::regex::icase);
  const auto& x = column.numbers;
  const bool counts_up = x.size() >= 30 &&
                         std::ranges::all_of(x, [](double value) { return value == std::floor(value); }) &&
                         std::ranges::adjacent_find(x, std::greater_equal<>()) == x.end();
  return counts_up || std::regex_match(column.name, name);
}

std::vector<std::size_t> choose_markers(const Table& table, const DataOptions& options,
                                        DataSummary& summary) {
  std::set<std::size_t> taken{table.find(options.outcome.column)};
  for (const std::string& name : options.grouping.columns()) taken.insert(table.find(name));
  for (const std::string& name : options.exclude) taken.insert(table.find(name));
  std::vector<std::size_t> chosen;
  for (const std::string& name : options.markers) {
    chosen.push_back(table.find(name));
    if (!taken.insert(chosen.back()).second)
      throw InputError(fmt::format("{} is given twice, or in two roles", in_quotes(name)));
  }
  if (!chosen.empty()) return chosen;
  std::vector<std::string> left_out;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    if (taken.contains(j)) continue;
    const Column& column = table.columns[j];
    if (is_identifier(column) ||
        std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x); })) {
      left_out.push_back(in_quotes(column.name));
    } else {
      chosen.push_back(table.find(column.name));
    }
  }
  if (!left_out.empty())
    summary.notes.push_back(
        fmt::format("Not taken as markers, being identifiers or text: {}.", list_of(left_out)));
  if (chosen.empty())
    throw InputError(fmt::format("{} has no numeric column to use as a marker", table.source));
  return chosen;
}

}  // namespace

Dataset make_dataset(Table table, const DataOptions& options) {
  DataSummary summary;
  summary.source = table.source;
  summary.notes = table.notes;
  const std::vector<Outcome> outcomes = read_outcomes(table, options.outcome, summary);
  const std::vector<std::size_t> markers = choose_markers(table, options, summary);

  std::vector<bool> incomplete(table.rows());
  for (const std::size_t j : markers) {
    const std::vector<double>& numbers = table.numbers(j);
    for (std::size_t row = 0; row < table.rows() && !options.keep_incomplete; ++row) {
      if (std::isnan(numbers[row])) incomplete[row] = true;
    }
  }
  Counts& counts = summary.counts;
  counts.rows_read = table.rows();
  counts.without_outcome = std::ranges::count(outcomes, Outcome::missing);
  counts.other_labels = std::ranges::count(outcomes, Outcome::other);
  std::vector<Index> rows;
  const auto take = [&](Outcome outcome, std::size_t& kept, std::size_t& left_out) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (outcomes[row] != outcome) continue;
      ++(incomplete[row] ? left_out : kept);
      if (!incomplete[row]) rows.push_back(static_cast<Index>(row));
    }
  };
  take(Outcome::case_, counts.cases, counts.cases_left_out);
  take(Outcome::control, counts.controls, counts.controls_left_out);
  if (counts.cases == 0 || counts.controls == 0) {
    throw InputError(
        fmt::format("{}: no {} has a value for every marker. Choose fewer with --markers or --exclude.",
                    table.source, counts.cases == 0 ? "case" : "control"));
  }
  Grouping grouping = read_grouping(table, rows, options.grouping, summary);

  Matrix values(rows.size(), markers.size());
  std::vector<std::string> names = options.markers;
  for (Index j = 0; j < values.cols(); ++j) {
    Column& column = table.columns[markers[j]];
    values.col(j) = as_vector(column.numbers)(std::span(rows));
    column.numbers = std::vector<double>();
    if (options.markers.empty()) names.push_back(column.name);
  }
  Sample sample(std::move(values), static_cast<Index>(counts.cases), std::move(names),
                std::move(grouping.rows));
  return {std::move(sample), std::move(summary), gather(table.row_numbers, rows), std::move(grouping)};
}

Dataset load_dataset(const std::string& path, const DataOptions& options) {
  return make_dataset(
      read_table(path, options.read, {{options.outcome.column}, options.grouping.label_columns()}), options);
}

Vector score_rows(const Table& table, const Model& model) {
  Matrix values(table.rows(), model.terms.size());
  for (Index j = 0; j < values.cols(); ++j)
    values.col(j) = as_vector(table.numbers(table.find(model.terms[j].marker)));
  return model.scores(values, model.markers());
}

}  // namespace rocsmith
