#pragma once

#include "rocsmith/io/table.hpp"

namespace rocsmith {

/// The levels for 0 and 1, if the column has only words. Throws InputError unless it has exactly two.
std::optional<Levels> levels_of(const Table& table, std::size_t column);

/// Throws InputError at a label that is neither level.
std::vector<double> coded(const Table& table, std::size_t column, const Levels& levels);

}  // namespace rocsmith
