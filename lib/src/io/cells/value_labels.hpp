#pragma once

#include "rocsmith/io/table.hpp"

namespace rocsmith {

/// Whether it has value labels, and one for each of its numbers.
bool is_categorical(const Column& column);

/// The labelled codes that are not values, each with the text that its cells are to be read as: 999 labelled
/// "missing" or "haemolysed", but not 10 labelled "worst pain".
std::map<double, std::string> codes_among_values(const Column& column);

}  // namespace rocsmith
