#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rocsmith {

/// YYYY-MM-DD, with hh:mm:ss after it unless that is midnight. Empty outside the years 1 to 9999.
std::optional<std::string> iso_date(double days_since_1970);

/// Whether it has the shape of a date, in any order of day, month and year.
bool is_date(std::string_view text);

}  // namespace rocsmith
