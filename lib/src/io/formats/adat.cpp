// An ADAT file is tab-separated. After ^TABLE_BEGIN it has a row for each fact about the analytes, with its
// label just left of their columns; then a row that names the facts about the samples; then the samples.

#include <fmt/format.h>

#include <algorithm>

#include "io/formats/readers.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

bool is_adat(std::string_view text) {
  return std::ranges::any_of(std::array{"!Checksum", "^HEADER", "^COL_DATA", "^TABLE_BEGIN"},
                             [&](const char* start) { return text.starts_with(start); });
}

Header adat_header(std::span<const Row> head, const std::string& source) {
  const auto start = std::ranges::find(head, "^TABLE_BEGIN", [](const Row& row) { return row.text(0); });
  const auto headings = std::find_if(start == head.end() ? start : start + 1, head.end(),
                                     [](const Row& row) { return !row.text(0).empty(); });
  const std::size_t label = headings == head.end() ? 0 : headings->width();
  const auto label_of = [](const Row& row) {
    return std::ranges::find_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); });
  };
  const auto fact = [&](std::string_view name) {
    return std::find_if(start, headings, [&](const Row& row) { return label_of(row)->text == name; });
  };
  const auto ids = fact("SeqId");
  if (label == 0 || ids == headings)
    throw InputError(
        fmt::format("{} starts as an ADAT file, but lacks ^TABLE_BEGIN, the row of SeqIds or that of the "
                    "samples' headings",
                    source));
  const std::size_t first = label_of(*ids) - ids->cells.begin() + 1;
  Header header{std::vector<Column>(ids->width()),
                {ids->number, headings->number},
                static_cast<std::size_t>(headings - head.begin()) + 1};
  const std::array other_names{fact("Target"), fact("EntrezGeneSymbol")};
  for (std::size_t j = 0; j < header.columns.size(); ++j) {
    Column& column = header.columns[j];
    column.is_annotation = j < first;
    column.name = tidied((j < first ? headings : ids)->text(j));
    if (j < first) continue;
    // SomaLogic's R package writes 10000-28 as seq.10000.28.
    std::ranges::replace(column.aliases.emplace_back("seq.").append(column.name), '-', '.');
    for (const auto row : other_names) {
      if (row != headings && !row->text(j).empty()) column.aliases.push_back(tidied(row->text(j)));
    }
  }
  header.notes.emplace_back(
      "The analytes are named by their SeqIds. Each also answers to its Target and its gene.");
  return header;
}

}  // namespace rocsmith
