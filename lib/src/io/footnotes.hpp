#pragma once

#include "rocsmith/core/matrix.hpp"
#include "rocsmith/io/table.hpp"

namespace rocsmith {

inline constexpr std::size_t most_footnotes = 50;

/// Removes the notes and the rows of totals from the end of a table whose text is not yet interpreted.
void remove_footnotes(Table& table);

/// Throws InputError if one of `rows` is a group's mean or total.
void refuse_summary_rows(const Table& table, std::span<const Index> rows);

}  // namespace rocsmith
