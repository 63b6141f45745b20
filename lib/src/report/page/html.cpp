#include <fmt/format.h>

#include <sstream>

#include "report/chart/svg.hpp"
#include "rocsmith/report/page.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_rows = 200;
constexpr unsigned as_html = pugi::format_indent | pugi::format_no_empty_element_tags;

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 58rem; margin: 0 auto; padding: 1rem; font: 1rem/1.5 Arial, Helvetica, sans-serif; color: #1a1a1a;
  background: #fff; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.25; }
h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #bbb; }
h1, h2, .lead { break-after: avoid; }
.finding { font-size: 1.1rem; padding: .7rem 1rem; border-left: 4px solid #0072b2; background: #eef5fa; }
.lead { font-weight: bold; margin: 1.4rem 0 .3rem; }
.figures { display: flex; flex-wrap: wrap; gap: 1.5rem 4%; }
figure { width: 48%; margin: 0; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; }
figcaption, .aside { font-size: .875rem; color: #444; }
.table { overflow-x: auto; margin: .5rem 0 1rem; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .55rem; text-align: right; overflow-wrap: normal; }
td { white-space: nowrap; vertical-align: top; }
th { vertical-align: bottom; border-bottom: 1px solid #555; }
th[colspan] { text-align: center; border-bottom-color: #bbb; }
th:empty { border: 0; }
tbody tr:nth-child(even) { background: #f3f3f3; }
tr { break-inside: avoid; }
.sheet .table { display: inline-block; vertical-align: top; max-width: 100%; margin-right: 1.2rem; break-inside: avoid; }
.words { text-align: left; }
.long { white-space: normal; overflow-wrap: anywhere; min-width: 9rem; max-width: 18rem; }
dt { font-weight: bold; }
dd { margin: 0 0 .5rem; font-family: monospace; }
@media screen and (max-width: 44rem) {
  figure { width: 100%; max-width: 30rem; }
  table { font-size: .8rem; }
  th, td { padding: .2rem .3rem; }
}
@media print {
  body { max-width: none; padding: 0; font-size: 10pt; }
  .table { overflow: visible; }
  .sheet { break-before: page; break-after: page; }
  table { font-size: 8pt; }
  th, td { padding: .1rem .3rem; white-space: normal; }
  .long { min-width: 5rem; max-width: 12rem; }
}
</style>
)";

pugi::xml_node with_class(pugi::xml_node node, const char* name) {
  node.append_attribute("class") = name;
  return node;
}

void add_table(pugi::xml_node parent, const TextTable& text) {
  constexpr std::size_t longest_on_a_line = 28;
  pugi::xml_node table = with_class(parent.append_child("div"), "table").append_child("table");
  pugi::xml_node header = table.append_child("thead");
  pugi::xml_node groups = text.groups.empty() ? pugi::xml_node() : header.append_child("tr");
  for (std::size_t first = 0, end = 1; first < text.groups.size(); first = end++) {
    while (end < text.groups.size() && text.groups[end] == text.groups[first]) ++end;
    add_element(groups, "th", text.groups[first]).append_attribute("colspan") =
        static_cast<unsigned>(end - first);
  }
  const auto add_row = [&](pugi::xml_node section, const char* kind, const std::vector<std::string>& cells,
                           std::size_t columns) {
    const pugi::xml_node row = section.append_child("tr");
    for (std::size_t j = 0; j < columns; ++j) {
      const std::string_view cell = j < cells.size() ? cells[j] : std::string_view();
      const bool is_long = cell.size() > longest_on_a_line && (j < text.word_columns || section == header);
      const pugi::xml_node element = add_element(row, kind, cell);
      if (j < text.word_columns || is_long)
        with_class(element, j >= text.word_columns ? "long" : is_long ? "words long" : "words");
    }
  };
  std::size_t columns = text.headings.size();
  for (const auto& row : text.rows) columns = std::max(columns, row.size());
  if (!text.headings.empty()) add_row(header, "th", text.headings, columns);
  const pugi::xml_node body = table.append_child("tbody");
  for (std::size_t i = 0; i < std::min(most_rows, text.rows.size()); ++i)
    add_row(body, "td", text.rows[i], columns);
  if (text.rows.size() > most_rows) {
    with_class(add_element(parent, "p",
                           fmt::format("These are the first {} of {} rows. The JSON output has all.",
                                       most_rows, text.rows.size())),
               "aside");
  }
}

void add_blocks(pugi::xml_node node, const std::vector<Report::Block>& blocks) {
  for (const Report::Block& block : blocks) {
    if (const auto* table = std::get_if<TextTable>(&block)) add_table(node, *table);
    if (const auto* heading = std::get_if<Heading>(&block))
      with_class(add_element(node, "p", heading->text), "lead");
    if (const auto* paragraph = std::get_if<std::string>(&block)) add_element(node, "p", *paragraph);
  }
}

void add_figures(pugi::xml_node parent, const std::vector<Chart>& charts) {
  pugi::xml_node section = parent.append_child("section");
  add_element(section, "h2", "Figures");
  pugi::xml_node figures = with_class(section.append_child("div"), "figures");
  for (std::size_t k = 0; k < charts.size(); ++k) {
    const pugi::xml_node figure = figures.append_child("figure");
    add_svg(figure, charts[k]);
    add_element(figure, "figcaption", fmt::format("Figure {}. {}", k + 1, charts[k].caption));
  }
}

}  // namespace

std::string render_html(const Report& report) {
  pugi::xml_document document;
  // The last two classes keep MathJax from reading $ in a name as mathematics.
  const pugi::xml_node node =
      with_class(document.append_child("div"), "rocsmith tex2jax_ignore mathjax_ignore");
  add_element(node, "style", ".rocsmith .words { text-align: left } .rocsmith .lead { font-weight: bold }");
  add_blocks(node, report.blocks);
  for (const std::string& note : report.notes) add_element(node, "p", "Note: " + note);
  std::ostringstream text;
  node.print(text, "", as_html);
  return text.str();
}

std::string render_html(const Page& page) {
  pugi::xml_document document;
  const pugi::xml_node title = add_element(document, "title", page.title);
  pugi::xml_node body = document.append_child("body");
  add_element(body, "h1", page.title);
  with_class(add_element(body, "p", page.finding), "finding");
  if (!page.charts.empty()) add_figures(body, page.charts);
  for (const Page::Section& section : page.sections) {
    const pugi::xml_node node = body.append_child("section");
    if (section.is_sheet) with_class(node, "sheet");
    add_element(node, "h2", section.heading);
    add_blocks(node, section.blocks);
  }
  pugi::xml_node last = body.append_child("section");
  add_element(last, "h2", "To reproduce this");
  const pugi::xml_node facts = last.append_child("dl");
  for (const auto& [label, value] : page.provenance) {
    add_element(facts, "dt", label);
    add_element(facts, "dd", value);
  }

  std::ostringstream text;
  text << head;
  title.print(text, "", as_html);
  text << "</head>\n";
  body.print(text, "", as_html);
  text << "</html>\n";
  return text.str();
}

}  // namespace rocsmith
