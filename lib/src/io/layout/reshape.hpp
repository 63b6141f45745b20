#pragma once

#include "io/layout/sheet.hpp"

// Tables with several rows for one sample or subject.
namespace rocsmith {

/// Gives each assay of a long table a column, and each sample a row. Of the `conditions`, those on the long
/// table's own columns are applied first, and removed.
void widen(Table& table, const Request& request, std::vector<std::string>& conditions);

/// Makes one row of each subject's rows that meet the conditions, column by column.
void merge_subjects(Table& table, const Request& request, const std::vector<std::string>& conditions);

}  // namespace rocsmith
