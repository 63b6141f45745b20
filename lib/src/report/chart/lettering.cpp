#include "report/chart/svg.hpp"

#include <algorithm>

#include "io/cells/cell_text.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith {
namespace {

bool continues_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Of the letter that this byte begins, in units of the font's size.
double advance_of(char byte) {
  const auto among = [&](std::string_view letters) { return letters.find(byte) != std::string_view::npos; };
  const auto code = static_cast<unsigned char>(byte);
  if (code >= 0x80) return continues_letter(byte) ? 0 : code < 0xE0 ? 0.8 : code < 0xF0 ? 1.05 : 1.3;
  if (among(" iljI.,:;'|/\\")) return 0.33;
  if (among("frt()[]-!\"")) return 0.42;
  if (among("mwMW@%")) return 1;
  if (among("<>=+#&~^")) return 0.84;
  return byte >= 'A' && byte <= 'Z' ? 0.76 : 0.635;
}

/// How many of its first bytes fit. At least one letter does.
std::size_t fitting(std::string_view text, double font_size, double width) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    width -= advance_of(text[end]) * font_size;
    if (width < 0 && end > 0 && !continues_letter(text[end])) break;
  }
  return end;
}

}  // namespace

std::string xml_text(std::string_view text) {
  std::string clean = printable(text);
  for (std::size_t at = 0; (at = first_undecodable(clean)) != std::string::npos;) clean[at] = '?';
  for (const char* non_character : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = clean.find(non_character, at)) != std::string::npos;)
      clean.replace(at, 3, 1, '?');
  }
  return clean;
}

double text_width(std::string_view text, double font_size) {
  double width = 0;
  for (const char byte : text) width += advance_of(byte) * font_size;
  return width;
}

std::vector<std::string> wrapped(std::string_view text, double font_size, double width, std::size_t most) {
  const std::string clean = xml_text(text);
  std::string_view rest = trimmed(clean);
  std::vector<std::string> lines;
  while (!rest.empty()) {
    std::size_t end = fitting(rest, font_size, width);
    if (end < rest.size() && lines.size() + 1 == most) {
      const std::string_view ellipsis = "\u2026";
      while (rest.size() > 1 && (text_width(rest, font_size) > width - text_width(ellipsis, font_size) ||
                                 continues_letter(rest.front())))
        rest.remove_prefix(1);
      lines.push_back(std::string(ellipsis).append(rest));
      break;
    }
    if (const std::size_t gap = rest.substr(0, end).find_last_of(" _/:-");
        end < rest.size() && rest[end] != ' ' && gap != std::string_view::npos && gap >= end / 2)
      end = gap + 1;
    lines.emplace_back(trimmed(rest.substr(0, end)));
    rest = trimmed(rest.substr(end));
  }
  return lines;
}

}  // namespace rocsmith
