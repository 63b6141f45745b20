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
  date,
  text,
  empty,
  unnamed,
  restates_outcome,
  joined,
};

std::string_view name_of(Role role);

struct Roles {
  std::vector<Role> of_column;
  /// In the order of `options.markers`, if that is given.
  std::vector<std::size_t> markers = {};
};

/// `outcomes` is empty if there is no outcome to go by.
Roles assign_roles(const Table& table, const DataOptions& options, std::span<const Outcome> outcomes);

/// Lists the columns that were left out without the user's say, by their reason.
void note_columns_left_out(const Table& table, const Roles& roles, std::vector<std::string>& notes);

/// Rows that share an id are not independent, which the user may have overlooked.
void note_repeated_ids(const Table& table, const Roles& roles, std::vector<std::string>& notes);

}  // namespace rocsmith
