#pragma once

#include <string>
#include <string_view>

namespace rocsmith {

/// Quoted if need be, and kept from being read as a formula.
void add_csv_cell(std::string& out, std::string_view text);
void add_csv_cell(std::string& out, double number);

/// The fewest digits that read back as the same double.
std::string shortest(double number);

}  // namespace rocsmith
