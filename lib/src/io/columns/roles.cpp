#include "io/columns/roles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "io/cells/cell_text.hpp"
#include "io/cells/dates.hpp"
#include "io/cells/labels.hpp"
#include "io/columns/column_names.hpp"
#include "io/columns/data_checks.hpp"
#include "io/columns/identifiers.hpp"
#include "io/columns/study_columns.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// Fewer rows may separate the classes by chance.
constexpr std::size_t telling_rows = 16;

bool is_whole_or_missing(double number) {
  return std::isnan(number) || (std::isfinite(number) && number == std::floor(number));
}

/// Such as "1.5 mg", "12%" or "(3.1)", but not "12B" or "3rd".
bool is_decorated_number(const std::string& word) {
  if (!starts_as_number(word) || is_date(word) || word.find(':') != std::string::npos) return false;
  // Such as a telephone number.
  if (word.find_first_not_of("0123456789 ()+-") == std::string::npos &&
      std::ranges::count_if(word, is_digit) >= 7 && word.find_first_of("(-") != std::string::npos)
    return false;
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
    if (is_decorated_number(column.texts[t]) || column.texts[t].starts_with('=')) decorated += uses[t];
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

/// A spreadsheet's days from 1927 to 2119, or the digits YYYYMMDD.
bool holds_serial_dates(const Column& column) {
  return std::ranges::all_of(column.numbers, [](double x) {
    return std::isnan(x) || (x >= 10'000 && x < 80'000) || (x >= 19'000'101 && x < 21'200'000);
  });
}

bool has_one_class_only(const Column& column, std::span<const Outcome> outcomes) {
  std::array<bool, 2> seen{};
  for (std::size_t row = 0; row < outcomes.size() && !(seen[0] && seen[1]); ++row) {
    if (outcomes[row] <= Outcome::case_ && !column.is_missing(row))
      seen.at(outcomes[row] == Outcome::case_ ? 1 : 0) = true;
  }
  return seen[0] != seen[1];
}

/// What a column is on its face: by its name, and by the kind of its cells.
Role evident_role(const Column& column) {
  if (column.is_weight) return Role::design;
  const Role by_cells = column.texts.empty() ? Role::marker : role_by_words(column);
  const bool has_codes =
      column.censoring_of_text.empty() && std::ranges::all_of(column.numbers, is_whole_or_missing);
  const bool is_id_name = is_identifier_name(column.name);
  if (has_codes && by_cells != Role::date && is_design_name(column.name) && !is_id_name) return Role::design;
  if (is_id_name || (column.unnamed && column.position == 1)) return Role::identifier;
  if (by_cells == Role::date || by_cells == Role::empty) return by_cells;
  if (column.texts.empty() && std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x); }))
    return Role::empty;
  if (has_codes && is_outcome_name(column.name)) return Role::outcome_like;
  if (has_codes && has_id_word(column.name)) return Role::identifier;
  if (by_cells == Role::text || is_categorical(column)) return Role::text;
  if (holds_serial_dates(column) && is_date_name(column.name)) return Role::date;
  if (is_follow_up_name(column.name)) return Role::outcome_like;
  if (column.unnamed) return Role::unnamed;
  if (column.is_annotation) return Role::annotation;
  return column.joined_from ? Role::joined : Role::marker;
}

/// What the values of a numeric column give away.
Role suspected_role(const Table& table, std::size_t j, std::span<const Outcome> outcomes,
                    bool knows_subjects) {
  const Column& column = table.columns[j];
  if (has_one_class_only(column, outcomes)) return Role::one_class;
  if (!column.texts.empty()) return Role::marker;
  const bool is_whole = std::ranges::all_of(column.numbers, is_whole_or_missing);
  const Echo echo = outcomes.size() >= telling_rows ? echo_of_outcome(column.numbers, outcomes) : Echo::none;
  if (echo == Echo::exact || (echo == Echo::partial && is_whole)) return Role::restates_outcome;
  if (!is_whole) return Role::marker;
  const Numbering numbering = numbers_rows(column, outcomes);
  if (numbering != Numbering::no) return numbering == Numbering::yes ? Role::identifier : Role::in_doubt;
  // Ids stand at the edge of a wide table. And once the subjects are known, a value that a subject's rows
  // share is a covariate.
  constexpr std::size_t edge = 25;
  const bool may_be_id = !knows_subjects && (j < edge || j + edge >= table.columns.size());
  return may_be_id && numbers_subjects(table, j, outcomes) ? Role::identifier : Role::marker;
}

class RoleAssigner {
 public:
  RoleAssigner(const Table& table, const DataOptions& options, std::span<const Outcome> outcomes)
      : table_(table),
        outcomes_(outcomes),
        knows_subjects_(options.grouping.subject.has_value()),
        roles_{std::vector(table.columns.size(), Role::unused)} {
    for (const std::string& name : expand_patterns(table, options.exclude, {})) {
      // Excluding a name that two columns share is one way to settle it.
      for (const std::size_t j : table.find_each(name)) roles_.of_column[j] = Role::excluded;
    }
    for (const std::size_t j : table.find_all(options.grouping.columns()))
      roles_.of_column[j] = Role::grouping;
    // These may be named as markers too, but are never taken unasked.
    std::vector<std::string> describing = options.covariates;
    if (options.site) describing.push_back(*options.site);
    for (const std::string& item : options.markers.empty() ? describing : std::vector<std::string>())
      roles_.of_column[table.find(table.has(item) ? item : covariate_name(item))] = Role::grouping;
    if (options.id && roles_.of_column[table.find(*options.id)] == Role::unused)
      roles_.of_column[table.find(*options.id)] = Role::identifier;
    if (!options.outcome.column.empty()) roles_.of_column[table.find(options.outcome.column)] = Role::outcome;
  }

  Roles of_all() && {
    std::vector<std::size_t> numeric;
    for (std::size_t j = 0; j < table_.columns.size(); ++j) {
      if (roles_.of_column[j] != Role::unused) continue;
      if ((roles_.of_column[j] = evident_role(table_.columns[j])) != Role::marker) continue;
      numeric.push_back(j);
      if ((roles_.of_column[j] = suspected_role(table_, j, outcomes_, knows_subjects_)) == Role::marker)
        take(j);
    }
    // A suspicion is not enough to turn away the only marker there is.
    if (numeric.size() == 1 && roles_.markers.empty() &&
        !may_be_identifier_name(table_.columns[numeric[0]].name))
      take(numeric[0]);
    return std::move(roles_);
  }

  Roles of_named(const std::vector<std::string>& items) && {
    std::vector<std::vector<MatchedColumn>> matches;
    std::vector<std::string> plain;
    for (const std::string& item : items) {
      if (matches.emplace_back(match_columns(table_, item)).empty()) plain.push_back(item);
    }
    const std::vector<std::size_t> named = table_.find_all(plain);
    for (const std::size_t j : named) {
      if (roles_.of_column[j] != Role::unused)
        throw InputError(
            fmt::format("{} is given twice, or in two roles", in_quotes(table_.columns[j].name)));
      roles_.of_column[j] = Role::marker;
    }
    for (std::size_t k = 0, next = 0; k < items.size(); ++k) {
      if (matches[k].empty()) {
        take(named[next++]);
        roles_.names.back() = items[k];
      }
      take_matches(matches[k]);
    }
    return std::move(roles_);
  }

 private:
  void take(std::size_t j) {
    roles_.of_column[j] = Role::marker;
    roles_.markers.push_back(j);
    roles_.names.push_back(table_.columns[j].name);
  }

  /// A pattern may sweep up an id or a batch by accident, unless that is all that it matches.
  void take_matches(const std::vector<MatchedColumn>& matches) {
    std::vector<std::size_t> passed_over;
    bool has_marker = false;
    for (const auto& [j, is_named] : matches) {
      Role& role = roles_.of_column[j];
      has_marker = has_marker || role == Role::marker;
      if (role < Role::unused) continue;
      role = is_named ? Role::marker : role_unasked(table_, j, outcomes_, knows_subjects_);
      if (role == Role::marker || role == Role::joined || role == Role::annotation ||
          role == Role::in_doubt) {
        take(j);
        has_marker = true;
      } else {
        passed_over.push_back(j);
      }
    }
    if (!has_marker) std::ranges::for_each(passed_over, [&](std::size_t j) { take(j); });
  }

  const Table& table_;
  std::span<const Outcome> outcomes_;
  bool knows_subjects_;
  Roles roles_;
};

}  // namespace

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 17> names{"marker",
                                                   "outcome",
                                                   "grouping",
                                                   "excluded",
                                                   "not asked for",
                                                   "identifier",
                                                   "study design",
                                                   "outcome or follow-up",
                                                   "known in one class only",
                                                   "date",
                                                   "text",
                                                   "empty",
                                                   "no name",
                                                   "restates the outcome",
                                                   "from the joined file",
                                                   "describes the sample",
                                                   "identifier or marker"};
  return names.at(static_cast<std::size_t>(role));
}

Role role_unasked(const Table& table, std::size_t column, std::span<const Outcome> outcomes,
                  bool knows_subjects) {
  const Role role = evident_role(table.columns[column]);
  if (role != Role::marker && role != Role::joined && role != Role::annotation) return role;
  const Role suspected = suspected_role(table, column, outcomes, knows_subjects);
  return suspected != Role::marker ? suspected : role;
}

Roles assign_roles(const Table& table, const DataOptions& options, std::span<const Outcome> outcomes) {
  // Excluding text is a way to say that it does not name assays.
  const auto is_text = [&](const std::string& name) {
    return table.has(name) && !table.columns[table.find_each(name)[0]].texts.empty();
  };
  if (!options.markers.empty() && std::ranges::none_of(options.markers, may_be_pattern) &&
      !std::ranges::all_of(options.exclude, is_text))
    throw InputError("--exclude has no effect with --markers, unless that has a pattern or a range");
  RoleAssigner assigner(table, options, outcomes);
  return options.markers.empty() ? std::move(assigner).of_all()
                                 : std::move(assigner).of_named(options.markers);
}

void refuse_doubtful_roles(const Table& table, const Roles& roles) {
  const auto doubtful = std::ranges::find(roles.of_column, Role::in_doubt);
  if (doubtful == roles.of_column.end()) return;
  throw InputError(fmt::format(
      "{0}: the whole numbers in {1} follow the order of the rows or of the classes, so it could be an "
      "identifier or a "
      "marker. Leave it out with --exclude {1}, or name the markers with --markers ('*' is all of them).",
      table.source, in_quotes(table.columns[doubtful - roles.of_column.begin()].name)));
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

}  // namespace rocsmith
