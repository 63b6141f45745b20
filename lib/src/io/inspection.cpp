#include "io/inspection.hpp"
#include <fmt/format.h>
#include "io/layout/header.hpp"

#include <cmath>
#include <set>

#include "io/cells/labels.hpp"
#include "io/cells/text_markers.hpp"
#include "io/columns/data_checks.hpp"
#include "io/columns/roles.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_labels = 12;

ColumnFacts facts_of(const Column& column, Role role) {
  ColumnFacts facts{column.name, std::string(name_of(role))};
  std::set<double> distinct;
  for (std::size_t row = 0; row < column.numbers.size() && !column.censoring_of_text.empty(); ++row) {
    facts.below_limit += column.censoring(row) == Censoring::below ? 1 : 0;
    facts.above_limit += column.censoring(row) == Censoring::above ? 1 : 0;
  }
  for (std::size_t row = 0; row < column.numbers.size(); ++row) {
    const double number = column.numbers[row] + 0.0;  // -0.0 becomes 0.0.
    if (!std::isfinite(number)) {
      facts.missing += column.is_missing(row) ? 1 : 0;
      continue;
    }
    // They start as NaN, which no comparison holds for.
    if (!(number >= facts.least)) facts.least = number;
    if (!(number <= facts.greatest)) facts.greatest = number;
    if (distinct.size() <= most_labels) distinct.insert(number);
  }
  // A marker's values are labels only if they are a few codes.
  const std::size_t most_numbers =
      role == Role::marker ? std::min<std::size_t>(4, column.numbers.size() / 2) : most_labels;
  if (role == Role::identifier || role == Role::date) return facts;
  if (distinct.size() > most_numbers || column.texts.size() > 4 * most_labels) return facts;
  const Labelling labelling(column);
  if (labelling.labels.size() > most_labels) return facts;
  for (const Labelling::Label& label : labelling.labels) facts.labels.push_back({label.name, label.rows});
  return facts;
}

}  // namespace

Inspection inspect(Table table, const DataOptions& options) {
  Inspection result{table.source,
                    table.format,
                    table.transposed,
                    table.header_rows,
                    table.rows(),
                    table.row_numbers.front(),
                    table.row_numbers.back()};
  const auto attempt = [&](auto action) {
    try {
      action();
    } catch (const InputError& error) {
      result.problems.emplace_back(error.what());
    }
  };
  const bool has_outcome = !options.outcome.column.empty();
  if (!has_outcome && !(options.outcome.case_labels.empty() && options.outcome.control_labels.empty()))
    throw InputError("--case and --control have no effect without --outcome");
  std::vector<Outcome> outcomes;
  DataSummary unused;
  if (has_outcome) attempt([&] { outcomes = read_outcomes(table, options.outcome, unused); });
  forget_unused_words(table, options.outcome.column, outcomes);
  const Roles roles = assign_roles(table, options, outcomes);
  for (std::size_t j = 0; j < table.columns.size(); ++j)
    result.columns.push_back(facts_of(table.columns[j], roles.of_column[j]));

  attempt([&] { refuse_doubtful_roles(table, roles); });
  attempt([&] { require_distinct_names(table, roles.markers); });
  for (const std::size_t j : roles.markers) {
    attempt([&] {
      if (options.markers.empty() || !text_marker_in(table, j)) marker_values(table, j);
    });
  }
  // One cause can break every column, and the first few show it.
  constexpr std::size_t most_problems = 10;
  if (const std::size_t count = result.problems.size(); count > most_problems + 1) {
    result.problems.resize(most_problems);
    result.problems.push_back(fmt::format("And {} more.", count - most_problems));
  }
  result.notes = table.notes;
  if (has_outcome && result.problems.empty())
    attempt([&] { result.data = make_dataset(std::move(table), options).summary; });
  if (result.data) result.notes = result.data->notes;
  return result;
}

}  // namespace rocsmith
