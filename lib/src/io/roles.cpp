#include "io/roles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "io/cell_text.hpp"
#include "io/column_names.hpp"
#include "io/data_checks.hpp"
#include "io/dates.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/kernels/order.hpp"

namespace rocsmith {
namespace {

/// Fewer values may run 1, 2, 3 by chance, or separate the classes by chance.
constexpr std::size_t telling_rows = 16;

bool is_whole_or_missing(double number) {
  return std::isnan(number) || (std::isfinite(number) && number == std::floor(number));
}

/// Such as "1.5 mg", "12%" or "(3.1)", but not "12B" or "3rd".
bool is_decorated_number(const std::string& word) {
  if (!starts_as_number(word) || is_date(word) || word.find(':') != std::string::npos) return false;
  const std::size_t after = word.find_first_not_of("0123456789");
  if (after == 0 || after == std::string::npos) return true;
  const bool is_unit = word.find('/', after + 1) != std::string::npos && !is_digit(word.back());
  return is_unit || std::string_view(" .,%").find(word[after]) != std::string_view::npos;
}

/// A column of mostly numbers is a marker, so that a stray word in it is reported.
Role role_by_words(const Column& column) {
  std::vector<std::size_t> uses(column.texts.size());
  std::size_t numbers = 0;
  for (std::size_t row = 0; row < column.numbers.size(); ++row) {
    if (column.is_word(row)) ++uses[column.text_of_row[row]];
    if (!std::isnan(column.numbers[row])) ++numbers;
  }
  std::size_t words = 0;
  std::size_t dates = 0;
  std::size_t decorated = 0;
  for (std::size_t t = 0; t < uses.size(); ++t) {
    words += uses[t];
    if (is_date(column.texts[t])) dates += uses[t];
    if (is_decorated_number(column.texts[t])) decorated += uses[t];
  }
  if (numbers + words == 0) return Role::empty;
  if (2 * dates > numbers + words) return Role::date;
  if (2 * (numbers + decorated) >= numbers + words) return Role::marker;
  // An analyte that is seldom detected has one word many times, and a few different numbers.
  std::unordered_set<double> distinct;
  std::ranges::copy_if(column.numbers, std::inserter(distinct, distinct.end()),
                       [](double x) { return !std::isnan(x); });
  const std::size_t distinct_words = uses.size() - std::ranges::count(uses, 0);
  const bool measured =
      distinct.size() > distinct_words || !std::ranges::all_of(distinct, is_whole_or_missing);
  return distinct_words <= 3 && measured ? Role::marker : Role::text;
}

bool is_categorical(const Column& column) {
  return !column.value_labels.empty() && std::ranges::all_of(column.numbers, [&](double code) {
    return std::isnan(code) || column.value_labels.contains(code);
  });
}

/// A spreadsheet's days from 1927 to 2119, or the digits YYYYMMDD.
bool holds_serial_dates(const Column& column) {
  return std::ranges::all_of(column.numbers, [](double x) {
    return std::isnan(x) || (x >= 10'000 && x < 80'000) || (x >= 19'000'101 && x < 21'200'000);
  });
}

/// Whole numbers that rise, perhaps afresh in each class; or that are mostly consecutive in some order.
bool counts_rows(const std::vector<double>& numbers, bool name_suggests_it) {
  std::vector<double> known;
  std::ranges::copy_if(numbers, std::back_inserter(known), [](double x) { return !std::isnan(x); });
  if (known.size() < (name_suggests_it ? 3 : telling_rows)) return false;
  constexpr std::size_t most_restarts = 3;
  std::size_t restarts = 0;
  for (std::size_t i = 1; i < known.size(); ++i) restarts += known[i] <= known[i - 1] ? 1 : 0;
  const bool has_ties = std::ranges::adjacent_find(known) != known.end();
  if (!has_ties && restarts <= std::min(most_restarts, known.size() / telling_rows)) return true;
  const bool numbers_subjects =
      std::ranges::is_sorted(known) && known.front() == 1 && known.back() >= telling_rows &&
      std::ranges::adjacent_find(known, [](double a, double b) { return b > a + 1; }) == known.end();
  if (numbers_subjects) return true;
  // Counts repeat early, which spares them the sort.
  const auto early = std::span(known).first(std::min<std::size_t>(known.size(), 64));
  if (std::unordered_set<double>(early.begin(), early.end()).size() < early.size()) return false;
  std::ranges::sort(known);
  if (std::ranges::adjacent_find(known) != known.end()) return false;
  const bool is_long_code = known.front() >= 10'000 &&
                            label_of_number(known.front()).size() == label_of_number(known.back()).size();
  if (name_suggests_it && is_long_code && known.size() >= telling_rows) return true;
  std::size_t consecutive = 0;
  for (std::size_t i = 1; i < known.size(); ++i) consecutive += known[i] == known[i - 1] + 1 ? 1 : 0;
  return 4 * consecutive >= 3 * (known.size() - 1);
}

/// What a column is on its face: by its name, and by the kind of its cells.
Role evident_role(const Column& column) {
  if (is_identifier_name(column.name) || (column.unnamed && column.position == 1)) return Role::identifier;
  if (!column.texts.empty()) {
    const Role role = role_by_words(column);
    const bool is_id = role != Role::date && role != Role::empty && has_id_word(column.name) &&
                       std::ranges::all_of(column.numbers, is_whole_or_missing);
    if (is_id || role != Role::marker) return is_id ? Role::identifier : role;
  }
  if (column.texts.empty() && std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x); }))
    return Role::empty;
  if (is_categorical(column)) return Role::text;
  if (holds_serial_dates(column) && is_date_name(column.name)) return Role::date;
  if (std::ranges::all_of(column.numbers, is_whole_or_missing) && has_id_word(column.name))
    return Role::identifier;
  if (column.unnamed) return Role::unnamed;
  return column.joined_from ? Role::joined : Role::marker;
}

/// What the values of a numeric column give away.
Role suspected_role(const Column& column, std::span<const Outcome> outcomes) {
  if (!column.texts.empty()) return Role::marker;
  if (outcomes.size() >= telling_rows && echo_of_outcome(column.numbers, outcomes) == Echo::exact)
    return Role::restates_outcome;
  if (!std::ranges::all_of(column.numbers, is_whole_or_missing)) return Role::marker;
  return counts_rows(column.numbers, may_be_identifier_name(column.name)) ? Role::identifier : Role::marker;
}

}  // namespace

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 12> names{
      "marker", "outcome", "grouping", "excluded", "not asked for",        "identifier",
      "date",   "text",    "empty",    "no name",  "restates the outcome", "from the joined file"};
  return names.at(static_cast<std::size_t>(role));
}

Roles assign_roles(const Table& table, const DataOptions& options, std::span<const Outcome> outcomes) {
  Roles roles{std::vector(table.columns.size(), Role::unused)};
  std::vector<Role>& role = roles.of_column;
  if (!options.markers.empty() && !options.exclude.empty())
    throw InputError("--exclude has no effect with --markers");
  for (const std::string& name : options.exclude) {
    // Excluding a name that two columns share is one way to settle it.
    for (const std::size_t j : table.find_each(name)) role[j] = Role::excluded;
  }
  for (const std::size_t j : table.find_all(options.grouping.columns())) role[j] = Role::grouping;
  if (!options.outcome.column.empty()) role[table.find(options.outcome.column)] = Role::outcome;
  roles.markers = table.find_all(options.markers);
  for (const std::size_t j : roles.markers) {
    if (role[j] != Role::unused)
      throw InputError(fmt::format("{} is given twice, or in two roles", in_quotes(table.columns[j].name)));
    role[j] = Role::marker;
  }
  if (!options.markers.empty()) return roles;

  std::vector<std::size_t> numeric;
  for (std::size_t j = 0; j < role.size(); ++j) {
    if (role[j] != Role::unused) continue;
    role[j] = evident_role(table.columns[j]);
    if (role[j] != Role::marker) continue;
    numeric.push_back(j);
    role[j] = suspected_role(table.columns[j], outcomes);
    if (role[j] == Role::marker) roles.markers.push_back(j);
  }
  // A suspicion is not enough to turn away the only marker there is.
  if (numeric.size() == 1 && roles.markers.empty() &&
      !may_be_identifier_name(table.columns[numeric[0]].name)) {
    roles.markers = numeric;
    role[numeric[0]] = Role::marker;
  }
  return roles;
}

void note_columns_left_out(const Table& table, const Roles& roles, std::vector<std::string>& notes) {
  std::map<Role, std::vector<std::string>> names;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    if (roles.of_column[j] > Role::unused)
      names[roles.of_column[j]].push_back(in_quotes(table.columns[j].name));
  }
  std::vector<std::string> groups;
  groups.reserve(names.size());
  for (const auto& [role, group] : names)
    groups.push_back(fmt::format("{} ({})", list_of(group), name_of(role)));
  if (!groups.empty())
    notes.push_back(
        fmt::format("Not taken as markers: {}. --markers overrides this.", fmt::join(groups, "; ")));
}

void note_repeated_ids(const Table& table, const Roles& roles, std::vector<std::string>& notes) {
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    const Column& column = table.columns[j];
    const bool is_free = roles.of_column[j] == Role::identifier || roles.of_column[j] == Role::unused;
    if (!is_free || !is_identifier_name(column.name)) continue;
    std::vector<double> keys;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (column.is_missing(row)) continue;
      const std::string* text = column.text(row);
      keys.push_back(text != nullptr ? static_cast<double>(std::hash<std::string>()(*text))
                                     : column.numbers[row]);
    }
    kernels::sort_ascending(keys);
    const std::size_t ids = std::unique(keys.begin(), keys.end()) - keys.begin();
    if (ids == 0 || ids >= table.rows()) continue;
    notes.push_back(
        fmt::format("{} has {} for {} rows. If some rows are from one subject, name it with --subject.",
                    in_quotes(column.name), count_of(ids, "id"), table.rows()));
  }
}

}  // namespace rocsmith
