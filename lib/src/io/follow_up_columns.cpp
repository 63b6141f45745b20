#include "io/follow_up_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <regex>
#include <unordered_map>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

/// Which of a date's three fields holds what.
struct FieldOrder {
  std::size_t year;
  std::size_t month;
  std::size_t day;
};

constexpr std::array<FieldOrder, 3> field_orders{{{0, 1, 2}, {2, 1, 0}, {2, 0, 1}}};
constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};

/// A date as it reads in each of `field_orders`.
using Readings = std::array<std::optional<double>, field_orders.size()>;

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<int> month_named(std::string_view text) {
  const auto* found =
      std::ranges::find_if(month_names, [&](std::string_view name) { return name.starts_with(text); });
  if (text.size() < 3 || found == month_names.end()) return std::nullopt;
  return static_cast<int>(found - month_names.begin()) + 1;
}

std::optional<double> days_since_1970(const std::array<std::string, 3>& fields, const FieldOrder& order) {
  const std::string& year_text = fields.at(order.year);
  const std::optional<int> named = month_named(fields.at(order.month));
  const std::optional<int> month = named ? named : number_in<int>(fields.at(order.month));
  const std::optional<int> day = number_in<int>(fields.at(order.day));
  std::optional<int> year = number_in<int>(year_text);
  if (!year || !month || !day || *month > 12 || *day > 31) return std::nullopt;
  if (year_text.size() == 2 && !(named && order.year == 0)) {  // 03-Jan-24 is never in 2003.
    *year += *year < 69 ? 2000 : 1900;                         // As POSIX has it.
  } else if (year_text.size() != 4) {
    return std::nullopt;
  }
  const auto date = std::chrono::year(*year) / *month / *day;
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count();
}

Readings read_date(const std::string& label) {
  constexpr std::size_t longest = 60;
  static const std::regex pattern(
      R"((\d{1,4}|[a-z]+)(?:st|nd|rd|th)?(?:[-/., ]+|(?=[a-z]))(\d{1,2}|[a-z]+)(?:st|nd|rd|th)?[-/., ]*(\d{1,4})\.?)"
      R"((?:[t, ]+([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?)?)");
  const std::string text = lower_case(label);
  std::smatch parts;
  Readings readings;
  if (text.size() > longest || !std::regex_match(text, parts, pattern)) return readings;
  // Two numbers need a mark between them, or 2024-011 would be a date.
  if (parts[2].second == parts[3].first && !month_named(parts.str(2))) return readings;
  const auto value = [&](std::size_t part) { return number_in<double>(parts.str(part)).value_or(0); };
  double hours = parts[7].matched ? std::fmod(value(4), 12) + (parts[7] == "pm" ? 12 : 0) : value(4);
  hours += (parts[8] == "-" ? 1 : -1) * (value(9) + value(10) / 60);
  const double seconds = hours * 3600 + value(5) * 60 + value(6);
  for (std::size_t o = 0; o < readings.size(); ++o) {
    if (const auto days = days_since_1970({parts[1], parts[2], parts[3]}, field_orders.at(o)))
      readings.at(o) = *days + seconds / 86400;
  }
  return readings;
}

std::vector<double> read_dates(const Table& table, std::size_t column) {
  std::unordered_map<std::string, Readings> seen;
  std::vector<const Readings*> of_row(table.rows());
  std::vector<Index> possible = every_row(field_orders.size());
  const auto refuse = [&](std::size_t row, std::string_view fault) {
    throw InputError(fmt::format("{}: {} {}. Write the visits as numbers, or all as dates like 2024-01-31.",
                                 table.where(row, column), in_quotes(table.columns[column].label(row)),
                                 fault));
  };
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string label = table.columns[column].label(row);
    if (label.empty()) continue;
    const auto [entry, is_new] = seen.try_emplace(label);
    of_row[row] = &entry->second;
    if (!is_new) continue;
    const Readings& readings = entry->second = read_date(label);
    if (readings == Readings{}) refuse(row, "is not a date");
    std::erase_if(possible, [&](Index order) { return !readings.at(order); });
    if (possible.empty()) refuse(row, "has its day, month and year in another order than the dates above it");
  }
  std::vector<double> days(table.rows(), missing_value);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (of_row[row] == nullptr) continue;
    days[row] = of_row[row]->at(possible.front()).value_or(missing_value);
    if (std::ranges::any_of(possible, [&](Index order) { return of_row[row]->at(order) != days[row]; }))
      refuse(row, "is ambiguous, and no other date in the column shows which part is the day");
  }
  return days;
}

}  // namespace

RowOrigin origin_of(const Table& table, std::span<const Index> rows) {
  return {table.source, gather(table.row_numbers, rows), table.transposed ? "column" : "row",
          [&table, rows](Index i, const std::string& column) {
            return table.where(rows[i], table.find(column));
          }};
}

LabelColumn read_labels(const Table& table, const std::string& name, std::span<const Index> rows) {
  const Column& column = table.columns[table.find(name)];
  return {column.name, rows.size(), [&](Index i) { return column.label(rows[i]); }};
}

NumberColumn read_visit_times(const Table& table, const std::string& name) {
  const std::size_t place = table.find(name);
  const Column& column = table.columns[place];
  std::size_t first = 0;
  while (first + 1 < table.rows() && column.is_missing(first)) ++first;
  return {column.name, column.is_word(first) ? read_dates(table, place) : table.numbers(place)};
}

}  // namespace rocsmith
