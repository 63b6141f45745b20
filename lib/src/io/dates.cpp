#include "io/dates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "io/cell_text.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

using std::chrono::year_month_day;

std::string text_of(const year_month_day& date) {
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

/// Takes a day, a month or a year off the front of `text`, and returns its number of digits; 0 for a name.
std::optional<std::size_t> take_field(std::string_view& text) {
  static constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                                     "jul", "aug", "sep", "oct", "nov", "dec"};
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  if (digits == 0 && std::ranges::find(months, lower_case(text.substr(0, 3))) == months.end())
    return std::nullopt;
  text.remove_prefix(digits > 0 ? digits : std::min(text.find_first_of("0123456789 ,./-"), text.size()));
  return digits;
}

}  // namespace

std::optional<std::string> iso_date(double days_since_1970) {
  using namespace std::chrono;
  constexpr double first_day = -719'162;
  constexpr double last_day = 2'932'896;
  if (!(days_since_1970 >= first_day && days_since_1970 <= last_day)) return std::nullopt;
  const sys_seconds moment{seconds(std::llround(days_since_1970 * 86'400))};
  const sys_days day = floor<days>(moment);
  if (moment == day) return text_of(day);
  const hh_mm_ss time(moment - day);
  return fmt::format("{} {:02}:{:02}:{:02}", text_of(day), time.hours().count(), time.minutes().count(),
                     time.seconds().count());
}

bool is_date(std::string_view text) {
  std::array<std::size_t, 3> digits{};
  for (std::size_t& count : digits) {
    const std::optional<std::size_t> field = take_field(text);
    if (!field) return false;
    count = *field;
    text.remove_prefix(std::min(text.find_first_not_of(" ,./-"), text.size()));
  }
  const bool has_year =
      digits[0] == 4 ? digits[2] <= 2 : digits[0] <= 2 && (digits[2] == 2 || digits[2] == 4);
  return has_year && digits[1] <= 2 && (text.empty() || text.find(':') != std::string_view::npos);
}

}  // namespace rocsmith
