#pragma once

#include "rocsmith/io/table.hpp"

namespace rocsmith {

inline constexpr std::size_t most_footnotes = 50;

/// Removes the notes and the rows of totals from the end of a table whose text is not yet interpreted.
void remove_footnotes(Table& table);

}  // namespace rocsmith
