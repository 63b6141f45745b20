#pragma once

#include "rocsmith/io/table.hpp"

namespace rocsmith {

/// Whether it could be a pattern such as "IL*", or a range such as "m1..m9".
bool may_be_pattern(const std::string& item);

struct MatchedColumn {
  std::size_t column;
  /// It is an end of the range, and so was asked for by its name.
  bool is_named;
};

/// The columns that a pattern or a range stands for, in the file's order. Empty if `item` is a column's own
/// name, or neither. Throws InputError if it matches nothing.
std::vector<MatchedColumn> match_columns(const Table& table, const std::string& item);

/// `items` with each pattern and range replaced by its columns' names, less those in `taken`.
std::vector<std::string> expand_patterns(const Table& table, const std::vector<std::string>& items,
                                         const std::vector<std::string>& taken);

}  // namespace rocsmith
