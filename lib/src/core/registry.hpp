#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

/// The names in a table of entries.
template <class Table>
std::vector<std::string> names_in(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.emplace_back(entry.name);
  return names;
}

/// The entry called `name`, in any letter case. `kind` is what the error calls an entry.
template <class Table>
const auto& find_entry(const Table& table, std::string_view name, std::string_view kind) {
  const std::string wanted = lower_case(name);
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const auto& entry) { return entry.name == wanted; });
  if (found == table.end()) {
    throw InputError("unknown " + std::string(kind) + " " + in_quotes(name) + ". " +
                     suggest(name, names_in(table)));
  }
  return *found;
}

}  // namespace rocsmith
