#pragma once

#include "rocsmith/core/matrix.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

inline constexpr std::size_t most_footnotes = 50;

/// Removes the notes and the rows of totals from the end of a table whose text is not yet interpreted.
void remove_footnotes(Table& table);

/// Throws InputError if a row with an outcome is a group's mean or total.
void refuse_summary_rows(const Table& table, std::span<const Outcome> outcomes);

}  // namespace rocsmith
