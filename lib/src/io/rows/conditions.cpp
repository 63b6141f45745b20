#include "io/rows/conditions.hpp"

#include <fmt/format.h>

#include "io/cells/cell_text.hpp"
#include "io/cells/dates.hpp"
#include "io/cells/labels.hpp"
#include "io/columns/follow_up_columns.hpp"
#include "io/limits.hpp"
#include "io/rows/counts.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr std::string_view signs = "=!<>";

std::vector<bool> is_among(const Table& table, std::size_t j, const std::string& list,
                           const std::string& place) {
  const Labelling labelling(table.columns[j]);
  std::vector<std::string> pieces;
  for (std::size_t first = 0, end = 0; end != std::string::npos; first = end + 1) {
    end = list.find(',', first);
    pieces.emplace_back(trimmed(std::string_view(list).substr(first, end - first)));
  }
  // The first place is for an empty cell.
  std::vector<bool> is_listed(labelling.labels.size() + 1);
  for (const std::string& name : labelling.rejoined(pieces)) {
    const std::optional<std::size_t> label = labelling.find(name);
    // A slip in a label would otherwise choose the wrong rows unseen.
    if (!label && !name.empty())
      throw InputError(fmt::format("{}: column {} of {} has no {}. It has {}.", place,
                                   in_quotes(table.columns[j].name), table.source, in_quotes(name),
                                   labelling.listing()));
    is_listed[label ? *label + 1 : 0] = true;
  }
  std::vector<bool> holds(table.rows());
  for (std::size_t row = 0; row < holds.size(); ++row) holds[row] = is_listed[labelling.of_row[row] + 1];
  return holds;
}

std::vector<bool> is_beyond(const Table& table, std::size_t j, std::string_view sign,
                            const std::string& value, const std::string& place) {
  const Column& column = table.columns[j];
  std::optional<double> limit = plain_number(value, DecimalMark::point);
  const bool is_day = !limit;
  if (is_day && value.find_first_not_of("0123456789") == 4) limit = read_date(value)[0];
  if (!limit)
    throw InputError(
        fmt::format("{}: {} is neither a number nor a date like 2024-01-31", place, in_quotes(value)));
  if (is_day && column.texts.empty())
    throw InputError(fmt::format("{}: column {} does not hold dates", place, in_quotes(column.name)));
  const std::vector<double> values = is_day ? read_visit_times(table, column.name).values : table.numbers(j);
  std::vector<bool> holds(values.size());
  for (std::size_t row = 0; row < holds.size(); ++row) {
    double x = is_day ? std::floor(values[row]) : values[row];
    // A value above a stated limit is held as that limit.
    if (column.censoring(row) == Censoring::above) x = std::nextafter(x, HUGE_VAL);
    holds[row] = (sign[0] == '<' ? x < *limit : x > *limit) || (sign.size() == 2 && x == *limit);
  }
  return holds;
}

}  // namespace

Condition read_condition(const Table& table, const std::string& text, std::string_view option) {
  const std::string place = fmt::format("{} {}", option, in_quotes(text));
  const auto name_before = [&](std::size_t cut) {
    return std::string(trimmed(std::string_view(text).substr(0, cut)));
  };
  // A column's name may hold one of the signs itself, so each place to cut is tried.
  std::size_t cut = text.find_first_of(signs);
  while (cut != std::string::npos && !table.has(name_before(cut))) cut = text.find_first_of(signs, cut + 1);
  if (cut == std::string::npos) cut = text.find_first_of(signs);
  const std::string_view sign =
      cut == std::string::npos
          ? ""
          : std::string_view(text).substr(cut, text.compare(cut + 1, 1, "=") == 0 ? 2 : 1);
  if (sign.empty() || sign == "!" || cut == 0)
    throw InputError(place + " is not a condition. Write one such as 'site=A,B', 'stage!=IV' or 'age>=50'.");
  const std::size_t j = table.find(name_before(cut));
  const std::string value(trimmed(std::string_view(text).substr(cut + sign.size())));
  if (sign[0] == '<' || sign[0] == '>') return {j, is_beyond(table, j, sign, value, place)};
  Condition condition{j, is_among(table, j, value, place)};
  if (sign[0] == '!') condition.holds.flip();
  return condition;
}

void select_rows(Table& table, const std::vector<std::string>& conditions) {
  if (conditions.empty()) return;
  std::vector<Index> rows = every_row(table.rows());
  for (const std::string& text : conditions) {
    const std::vector<bool> holds = read_condition(table, text, "--where").holds;
    const std::size_t before = rows.size();
    std::erase_if(rows, [&](Index row) { return !holds[row]; });
    if (rows.empty())
      throw InputError(fmt::format("--where {} leaves none of the {} of {}{}", in_quotes(text),
                                   count_of(before, "row"), table.source,
                                   before < table.rows() ? " that the conditions before it keep" : ""));
  }
  std::ranges::copy(conditions, std::back_inserter(table.conditions));
  const std::optional<std::size_t> counts = count_column(table);
  const auto subjects = [&] {
    if (!counts) return table.rows();
    const auto each = as_vector(table.columns[*counts].numbers).array();
    return static_cast<std::size_t>((each > 0 && each <= double{limits::rows}).select(each, 0).sum());
  };
  table.not_selected += subjects();
  table.keep_rows(rows);
  table.not_selected -= subjects();
}

}  // namespace rocsmith
