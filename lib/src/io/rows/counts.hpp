#pragma once

#include "rocsmith/io/table.hpp"

// Rows that each stand for several subjects.
namespace rocsmith {

/// The column that says for how many, unless there is none, or the user has set it aside, or it is all 1s.
std::optional<std::size_t> count_column(const Table& table);

/// Repeats each row as often as that column says.
void expand_rows(Table& table, std::size_t counts);

/// For an analysis that needs a row for each subject.
void refuse_counts(const Table& table);

}  // namespace rocsmith
