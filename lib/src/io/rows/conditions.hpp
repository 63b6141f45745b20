#pragma once

#include "rocsmith/io/table.hpp"

// Conditions on a row, such as "site=A,B", "stage!=IV" and "age>=50".
namespace rocsmith {

struct Condition {
  std::size_t column;
  /// For each row. An empty cell equals nothing, and is neither above nor below anything.
  std::vector<bool> holds;
};

/// `option` begins its errors.
Condition read_condition(const Table& table, const std::string& text, std::string_view option);

/// Keeps the rows for which all the conditions hold, and counts the others.
void select_rows(Table& table, const std::vector<std::string>& conditions);

}  // namespace rocsmith
