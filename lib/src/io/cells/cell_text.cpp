#include "io/cells/cell_text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "io/formats/number_scan.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

using namespace std::string_view_literals;
using vocabulary::has;

constexpr std::string_view non_breaking_space = "\u00A0";
constexpr std::size_t longest_number = 400;

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == '\x7F'; }

const utf8proc_uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_int32_t with_plain_spaces(utf8proc_int32_t letter, void* /*unused*/) {
  constexpr utf8proc_int32_t zero_width_space = 0x200B;
  constexpr utf8proc_int32_t byte_order_mark = 0xFEFF;
  const utf8proc_category_t category = utf8proc_category(letter);
  const bool is_space = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CC ||
                        letter == zero_width_space || letter == byte_order_mark;
  return is_space ? ' ' : letter;
}

/// Bytes that are not UTF-8, as an option may hold, are returned as they are.
std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map_custom(
      as_bytes(text), std::ssize(text), &mapped, static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE),
      with_plain_spaces, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(mapped), size);
}

std::string with_single_spaces(std::string_view text) {
  std::string result;
  for (const char letter : trimmed(text)) {
    if (!is_blank(letter)) {
      result += letter;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return result;
}

bool take_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found =
      std::ranges::find_if(prefixes, [&](std::string_view each) { return text.starts_with(each); });
  if (found == prefixes.end()) return false;
  text = trimmed(text.substr(found->size()));
  return true;
}

/// An unsigned number, whose whole part may be set out in threes.
std::optional<double> grouped_number(std::string_view text, DecimalMark mark) {
  if (text.empty() || text.front() == '-' || text.size() > longest_number) return std::nullopt;
  if (const auto plain = plain_number(text, mark)) return plain;
  const auto digits_at = [&] {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  };
  if (digits_at() < 1 || digits_at() > 3 || text.front() == '0') return std::nullopt;
  std::string digits(text.substr(0, digits_at()));
  text.remove_prefix(digits.size());
  for (const std::string_view separator :
       {mark == DecimalMark::point ? ","sv : "."sv, " "sv, "'"sv, "\u2019"sv}) {
    if (!text.starts_with(separator)) continue;
    while (text.starts_with(separator)) {
      text.remove_prefix(separator.size());
      if (digits_at() != 3) return std::nullopt;
      digits += text.substr(0, 3);
      text.remove_prefix(3);
    }
    if (!text.empty() && text.front() != static_cast<char>(mark)) return std::nullopt;
    return plain_number(digits.append(text), mark);
  }
  return std::nullopt;
}

/// Half a limit that is not positive would not lie below it.
double stand_in(double limit, Censoring censoring) {
  return censoring == Censoring::below && limit > 0 ? limit / 2 : limit;
}

Reading read_number(std::string_view text) {
  Reading reading;
  while (take_prefix(text, {"*"})) reading.starred = true;
  for (; text.ends_with('*'); reading.starred = true) text = trimmed(text.substr(0, text.size() - 1));
  if (take_prefix(text, {"<=", "<", "\u2264", "\uFF1C"})) {
    reading.censoring = Censoring::below;
    if (has(vocabulary::lower_limits, lower_case(text))) return Reading::beyond(Censoring::below);
  } else if (take_prefix(text, {">=", ">", "\u2265", "\uFF1E"})) {
    reading.censoring = Censoring::above;
    if (has(vocabulary::upper_limits, lower_case(text))) return Reading::beyond(Censoring::above);
  }
  const bool negative = take_prefix(text, {"-", "\u2212", "\u2013"});
  if (!negative) take_prefix(text, {"+"});
  if (!starts_as_number(text)) return {};
  std::string digits(text);
  if (const std::size_t minus = digits.find("\u2212"); minus != std::string::npos)
    digits.erase(minus + 1, "\u2212"sv.size() - 1).at(minus) = '-';  // In an exponent.
  const auto value_with = [&](DecimalMark mark) -> std::optional<double> {
    const std::optional<double> size = grouped_number(digits, mark);
    if (!size) return std::nullopt;
    return stand_in(negative ? -*size : *size, reading.censoring);
  };
  reading.with_point = value_with(DecimalMark::point);
  reading.with_comma = value_with(DecimalMark::comma);
  if (!reading.with_point && !reading.with_comma) return {};
  reading.kind = Reading::Kind::number;
  return reading;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(non_breaking_space)))
    text.remove_prefix(is_blank(text.front()) ? 1 : non_breaking_space.size());
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(non_breaking_space)))
    text.remove_suffix(is_blank(text.back()) ? 1 : non_breaking_space.size());
  return text;
}

std::size_t first_undecodable(std::string_view text) {
  for (std::size_t i = 0; i < text.size();) {
    utf8proc_int32_t letter = static_cast<unsigned char>(text[i]);
    const utf8proc_ssize_t size =
        letter < 0x80 ? 1 : utf8proc_iterate(as_bytes(text.substr(i)), std::ssize(text.substr(i)), &letter);
    if (size < 0 || letter == 0) return i;
    i += size;
  }
  return std::string_view::npos;
}

std::string tidied(std::string_view text) {
  return is_ascii(text) ? with_single_spaces(text) : with_single_spaces(normalised(text, 0));
}

std::string folded(std::string_view text) {
  if (is_ascii(text)) return lower_case(with_single_spaces(text));
  return with_single_spaces(normalised(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
}

std::string label_of_number(double number) { return fmt::format("{}", number + 0.0); }

bool starts_as_number(std::string_view text) {
  take_prefix(text, {"<", ">"});
  take_prefix(text, {"-", "+", "(", "\u2212"});
  take_prefix(text, {".", ","});
  return !text.empty() && is_digit(text.front());
}

std::optional<double> plain_number(std::string_view text, DecimalMark mark) {
  double value = 0;
  const char* end = text.data() + text.size();
  if (text.empty() || scan_number(text.data(), end, mark, value) != end) return std::nullopt;
  return value;
}

Reading Reading::beyond(Censoring side) {
  const double gap = side == Censoring::below ? below_limit : above_limit;
  return {Kind::number, side, gap, gap};
}

DecimalMark Reading::mark() const {
  if (with_point.has_value() == with_comma.has_value()) return DecimalMark::unknown;
  return with_point ? DecimalMark::point : DecimalMark::comma;
}

Reading read_cell(std::string_view text) {
  // An id, such as S1234. None of the words below ends in a digit.
  if (!text.empty() && is_digit(text.back()) && text.front() >= 'A' && text.front() <= 'z') return {};
  if (const Reading number = read_number(text); number.kind == Reading::Kind::number) return number;
  const std::string word = lower_case(text);
  if (word.empty() || has(vocabulary::missing, word)) return {Reading::Kind::missing};
  if (has(vocabulary::dashes, word)) return {Reading::Kind::dash};
  if (has(vocabulary::nothing, word)) return {Reading::Kind::nothing};
  if (has(vocabulary::below_limit, word) || has(vocabulary::undetected, word))
    return Reading::beyond(Censoring::below);
  return has(vocabulary::above_limit, word) ? Reading::beyond(Censoring::above) : Reading{};
}

void MarkVotes::add(std::string_view text) {
  if (text.find_first_of(".,") == std::string_view::npos) return;
  const DecimalMark mark = read_number(text).mark();
  if (mark != DecimalMark::unknown) lead_of_point_ += mark == DecimalMark::point ? 1 : -1;
}

DecimalMark MarkVotes::winner() const {
  if (lead_of_point_ == 0) return DecimalMark::unknown;
  return lead_of_point_ > 0 ? DecimalMark::point : DecimalMark::comma;
}

}  // namespace rocsmith
