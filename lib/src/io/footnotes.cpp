#include "io/footnotes.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "io/cell_text.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {
namespace {

bool is_summary_label(const std::string& text) {
  static constexpr std::array labels{"total",  "totals",  "grand total", "sum",     "mean", "average",
                                     "median", "sd",      "stdev",       "std dev", "sem",  "min",
                                     "max",    "minimum", "maximum",     "count",   "cv",   "%cv"};
  std::string word = folded(text);
  if (word.ends_with(':')) word.pop_back();
  return std::ranges::find(labels, word) != labels.end();
}

bool is_prose(const std::string& text) {
  const auto starts_with = [&](const char* sign) { return text.starts_with(sign); };
  return std::ranges::count(text, ' ') > 1 || text.find_first_of(":=") != std::string::npos ||
         std::ranges::any_of(std::array{"*", "# ", "`", "\u2020", "\u2021"}, starts_with);
}

/// What a row holds, as far as it tells a note from a sample.
struct Content {
  Content(const Table& table, std::size_t row) {
    for (const Column& column : table.columns) {
      const std::string* text = column.text(row);
      const Reading::Kind kind = text != nullptr ? read_cell(*text).kind : Reading::Kind::missing;
      if (!std::isnan(column.numbers[row]) || kind == Reading::Kind::number) has_number = true;
      if (kind != Reading::Kind::word) continue;
      if (!has_number && words == 0) opening = text;
      ++words;
      const auto earlier = std::span(column.text_of_row).first(row);
      repeats_label = repeats_label || std::ranges::find(earlier, column.text_of_row[row]) != earlier.end();
    }
  }

  /// The first word, unless a number comes before it.
  const std::string* opening = nullptr;
  std::size_t words = 0;
  bool has_number = false;
  bool repeats_label = false;
};

bool is_footnote(const Table& table, std::size_t row) {
  const Content content(table, row);
  if (content.opening == nullptr || content.repeats_label) return false;
  const std::string& opening = *content.opening;
  if (is_summary_label(opening)) return content.words == 1;
  if (content.has_number) return false;
  const bool follows_gap = table.row_numbers[row] > table.row_numbers[row - 1] + 1;
  const bool may_be_id = std::ranges::any_of(opening, is_digit) && opening.find(' ') == std::string::npos;
  const bool stands_alone =
      content.words == 1 && table.columns.size() > 2 && table.columns[0].text(row) != nullptr;
  return is_prose(opening) || (!may_be_id && (follows_gap || stands_alone));
}

}  // namespace

void remove_footnotes(Table& table) {
  std::size_t rows = table.rows();
  while (rows > 1 && table.rows() - rows < most_footnotes && is_footnote(table, rows - 1)) --rows;
  if (rows == table.rows()) return;
  table.notes.push_back(
      fmt::format("{} {} ({}) and what follows are taken as notes or totals, not as samples.",
                  table.transposed ? "Column" : "Row", table.row_numbers[rows],
                  in_quotes(*Content(table, rows).opening)));
  table.row_numbers.resize(rows);
  for (Column& column : table.columns) {
    column.numbers.resize(rows);
    if (column.texts.empty()) continue;
    column.text_of_row.resize(rows);
    // Texts are numbered as they first appear, so the footnotes' own come last.
    column.texts.resize(std::ranges::max(column.text_of_row) + 1);
    if (column.texts.empty()) column.text_of_row.clear();
  }
}

}  // namespace rocsmith
