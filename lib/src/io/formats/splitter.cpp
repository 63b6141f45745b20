#include "io/formats/splitter.hpp"

#include <algorithm>

#include "io/cells/cell_text.hpp"
#include "io/limits.hpp"

namespace rocsmith {
namespace {

std::string_view checked(std::string_view text) {
  text = trimmed(text);
  if (const std::size_t bad = first_undecodable(text); bad != std::string_view::npos)
    throw SplitFault{SplitFault::Kind::encoding, &text[bad]};
  return text;
}

std::string with_single_quotes(std::string_view text) {
  std::string single;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) single += text[i];
  return single;
}

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace

const char* Splitter::after_spaces(const char* position) const {
  while (position != end && *position == ' ') ++position;
  return position;
}

std::optional<Cell> Splitter::quoted_cell(const char* opening, TextStore& store) {
  const std::string_view rest = std::string_view(opening + 1, end).substr(0, limits::cell_bytes + 2);
  std::size_t closing = rest.find('"');
  bool has_doubled = false;
  for (; closing != std::string_view::npos && rest.substr(closing).starts_with("\"\""); has_doubled = true)
    closing = rest.find('"', closing + 2);
  if (closing == std::string_view::npos) throw SplitFault{SplitFault::Kind::quote, opening};
  const std::string_view inside = rest.substr(0, closing);
  const char* after = after_spaces(&rest[closing] + 1);
  if (!ends_cell(after)) {
    if (std::ranges::any_of(inside, is_line_end)) throw SplitFault{SplitFault::Kind::quote, opening};
    return std::nullopt;  // Such as: "Best" of three.
  }
  at = after;
  const std::string_view text = checked(inside);
  return Cell{has_doubled ? store.emplace_back(with_single_quotes(text)) : text, false, true};
}

Cell Splitter::cell(TextStore& store) {
  const char* start = after_spaces(at);
  if (start != end && *start == '"') {
    if (const std::optional<Cell> quoted = quoted_cell(start, store)) return *quoted;
  }
  const char* too_far = start + std::min<std::size_t>(end - start, limits::cell_bytes);
  for (at = start; !ends_cell(at); ++at) {
    if (at == too_far) throw SplitFault{SplitFault::Kind::length, start};
  }
  return {checked({start, at})};
}

const char* next_line(const char* position, const char* end) {
  Splitter splitter(std::find_if(position, end, is_line_end), end, ',');
  splitter.next();
  return splitter.at;
}

}  // namespace rocsmith
