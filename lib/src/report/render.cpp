#include <fmt/format.h>

#include <array>
#include <sstream>

#include "core/registry.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t column_gap = 2;

struct FormatName {
  std::string_view name;
  Format format;
};

constexpr std::array<FormatName, 3> formats{
    {{"table", Format::table}, {"json", Format::json}, {"csv", Format::csv}}};

/// In terminal cells: fmt pads by display width, so the padding that it adds tells how wide the text is.
std::size_t width_of(const std::string& text) {
  return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

void end_line(std::string& out) {
  out.erase(out.find_last_not_of(' ') + 1);
  out += '\n';
}

void add_paragraph(std::string& out, const std::string& text) {
  std::istringstream words(printable(text));
  std::size_t used = 0;
  for (std::string word; words >> word;) {
    if (used > 0 && used + width_of(word) > line_width) {
      end_line(out);
      used = 0;
    }
    out += word + ' ';
    used += width_of(word) + 1;
  }
  end_line(out);
}

void add_table(std::string& out, TextTable table) {
  if (!table.headings.empty()) table.rows.insert(table.rows.begin(), table.headings);
  std::vector<std::size_t> widths(table.groups.size());
  for (auto& row : table.rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t j = 0; j < row.size(); ++j) {
      row[j] = printable(row[j]);
      widths[j] = std::max(widths[j], width_of(row[j]));
    }
  }
  for (std::size_t first = 0, end = 1; first < table.groups.size(); first = end++) {
    std::size_t span = widths[first];
    for (; end < table.groups.size() && table.groups[end] == table.groups[first]; ++end)
      span += column_gap + widths[end];
    const std::string group = printable(table.groups[first]);
    const std::size_t needed = std::max(span, width_of(group));
    widths[first] += needed - span;
    const bool ruled = !group.empty() && needed >= width_of(group) + 4;
    out += fmt::format("{:{}}", "", column_gap);
    out += ruled ? fmt::format("{:-^{}}", ' ' + group + ' ', needed) : fmt::format("{:>{}}", group, needed);
    if (end == table.groups.size()) end_line(out);
  }
  for (const auto& row : table.rows) {
    for (std::size_t j = 0; j < row.size(); ++j) {
      out += fmt::format("{:{}}", "", column_gap);
      out += j < table.word_columns ? fmt::format("{:<{}}", row[j], widths[j])
                                    : fmt::format("{:>{}}", row[j], widths[j]);
    }
    end_line(out);
  }
}

std::string render_text(const Report& report) {
  std::string out;
  bool after_heading = true;
  for (const auto& block : report.blocks) {
    if (!after_heading) out += '\n';
    const auto* heading = std::get_if<Heading>(&block);
    after_heading = heading != nullptr;
    if (const auto* table = std::get_if<TextTable>(&block)) {
      add_table(out, *table);
    } else {
      add_paragraph(out, heading != nullptr ? heading->text : std::get<std::string>(block));
    }
  }
  return out;
}

}  // namespace

Format format_named(std::string_view name) { return find_entry(formats, name, "format").format; }

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
  return result;
}

std::string render(const Report& report, Format format) {
  if (format == Format::json) return report.json;
  return format == Format::csv ? render_csv(report.data) : render_text(report);
}

}  // namespace rocsmith
