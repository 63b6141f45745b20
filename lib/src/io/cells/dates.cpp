#include "io/cells/dates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <regex>

#include "core/parse_whole.hpp"
#include "io/cells/cell_text.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

using std::chrono::year_month_day;

std::string text_of(const year_month_day& date) {
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

/// Which of a date's three fields holds what.
struct FieldOrder {
  std::size_t year;
  std::size_t month;
  std::size_t day;
};

constexpr std::array<FieldOrder, 3> field_orders{{{0, 1, 2}, {2, 1, 0}, {2, 0, 1}}};
constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};

std::optional<int> month_named(std::string_view text) {
  const auto* found =
      std::ranges::find_if(month_names, [&](std::string_view name) { return name.starts_with(text); });
  if (text.size() < 3 || found == month_names.end()) return std::nullopt;
  return static_cast<int>(found - month_names.begin()) + 1;
}

std::optional<double> days_since_1970(const std::array<std::string, 3>& fields, const FieldOrder& order) {
  const std::string& year_text = fields.at(order.year);
  const std::optional<int> named = month_named(fields.at(order.month));
  const std::optional<int> month = named ? named : parse_whole<int>(fields.at(order.month));
  const std::optional<int> day = parse_whole<int>(fields.at(order.day));
  std::optional<int> year = parse_whole<int>(year_text);
  if (!year || !month || !day || *month > 12 || *day > 31) return std::nullopt;
  if (year_text.size() == 2 && !(named && order.year == 0)) {  // 03-Jan-24 is never in 2003.
    *year += *year < 69 ? 2000 : 1900;                         // As POSIX has it.
  } else if (year_text.size() != 4) {
    return std::nullopt;
  }
  const auto date = std::chrono::year(*year) / *month / *day;
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count();
}

/// Takes a day, a month or a year off the front of `text`, and returns its number of digits; 0 for a name.
std::optional<std::size_t> take_field(std::string_view& text) {
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  if (digits == 0 && !month_named(lower_case(text.substr(0, 3)))) return std::nullopt;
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

DateReadings read_date(const std::string& label) {
  constexpr std::size_t longest = 60;
  static const std::regex pattern(
      R"((\d{1,4}|[a-z]+)(?:st|nd|rd|th)?(?:[-/., ]+|(?=[a-z]))(\d{1,2}|[a-z]+)(?:st|nd|rd|th)?[-/., ]*(\d{1,4})\.?)"
      R"((?:[t, ]+([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?)?)");
  const std::string text = lower_case(label);
  std::smatch parts;
  DateReadings readings;
  if (text.size() > longest || !std::regex_match(text, parts, pattern)) return readings;
  // Two numbers need a mark between them, or 2024-011 would be a date.
  if (parts[2].second == parts[3].first && !month_named(parts.str(2))) return readings;
  const auto value = [&](std::size_t part) { return parse_whole<double>(parts.str(part)).value_or(0); };
  double hours = parts[7].matched ? std::fmod(value(4), 12) + (parts[7] == "pm" ? 12 : 0) : value(4);
  hours += (parts[8] == "-" ? 1 : -1) * (value(9) + value(10) / 60);
  const double seconds = hours * 3600 + value(5) * 60 + value(6);
  for (std::size_t o = 0; o < readings.size(); ++o) {
    if (const auto days = days_since_1970({parts[1], parts[2], parts[3]}, field_orders.at(o)))
      readings.at(o) = *days + seconds / 86400;
  }
  return readings;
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
