#pragma once

#include "rocsmith/io/table.hpp"

// Where values beyond a limit rank among the measured ones.
namespace rocsmith {

/// Judged by the column's name, its measured values and its words.
Undetected side_of_undetected(const Column& column);

/// Whether it is named as a cycle threshold, and has zeros among values that fit one.
bool has_zero_for_no_cycle(const Column& column);

/// Gives the limit's stand-in to each of `numbers`, which are the column's, that lies beyond it.
void hold_to_limit(const Column& column, Censoring side, CommonLimit limit, std::vector<double>& numbers);

/// If the cells' limits differ, or some values were measured beyond one, a value's rank would depend on how
/// it was assayed. Then all of `numbers` are held to the narrowest limit, with a note. Returns the limits
/// used.
MarkerReading hold_to_common_limits(const Column& column, std::vector<double>& numbers,
                                    std::vector<std::string>& notes);

}  // namespace rocsmith
