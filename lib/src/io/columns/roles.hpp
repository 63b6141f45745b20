#pragma once

#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

enum class Role : std::int8_t {
  marker,
  outcome,
  grouping,
  excluded,
  /// It could be a marker, but --markers names others.
  unused,
  // The reasons to leave a column out unless it is asked for:
  identifier,
  design,
  outcome_like,
  one_class,
  date,
  text,
  empty,
  unnamed,
  restates_outcome,
  joined,
  annotation,
  /// Only the user can say whether it is an identifier.
  in_doubt,
};

std::string_view name_of(Role role);

struct Roles {
  std::vector<Role> of_column;
  /// In the order of `options.markers`, if that is given.
  std::vector<std::size_t> markers = {};
  /// As the user wrote them, or else as the file has them.
  std::vector<std::string> names = {};
};

/// `outcomes` is empty if there is no outcome to go by.
Roles assign_roles(const Table& table, const DataOptions& options, std::span<const Outcome> outcomes);

/// What a column would be taken for if no option named it.
Role role_unasked(const Table& table, std::size_t column, std::span<const Outcome> outcomes,
                  bool knows_subjects);

/// Throws InputError if a column's role is in doubt.
void refuse_doubtful_roles(const Table& table, const Roles& roles);

/// Lists the columns that were left out without the user's say, by their reason.
void note_columns_left_out(const Table& table, const Roles& roles, std::vector<std::string>& notes);

}  // namespace rocsmith
