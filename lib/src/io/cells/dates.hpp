#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace rocsmith {

/// YYYY-MM-DD, with hh:mm:ss after it unless that is midnight. Empty outside the years 1 to 9999.
std::optional<std::string> iso_date(double days_since_1970);

/// Days since 1970, if the fields are year, month and day; if day, month and year; and if month, day and
/// year.
using DateReadings = std::array<std::optional<double>, 3>;
DateReadings read_date(const std::string& label);

/// Whether it has the shape of a date. This is looser than read_date, and quick enough for every cell.
bool is_date(std::string_view text);

}  // namespace rocsmith
