#include "io/layout/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/cells/cell_text.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/repeated/study.hpp"

namespace rocsmith {
namespace {

/// Max and SD may be names too.
enum class Summary { no, perhaps, yes };

Summary summary_label(const std::string* text) {
  static constexpr std::array sure{
      "total", "totals",  "grand total",       "sum",     "mean",  "average", "median",
      "stdev", "std dev", "minimum",           "maximum", "count", "%cv",     "lod",
      "lloq",  "uloq",    "missing data freq."};
  static constexpr std::array doubtful{"min", "max", "sd", "sem", "se", "cv", "n"};
  if (text == nullptr || text->empty() || is_digit(text->back())) return Summary::no;
  std::string word = folded(*text);
  if (word.ends_with(':')) word.pop_back();
  if (std::ranges::find(sure, word) != sure.end()) return Summary::yes;
  return std::ranges::find(doubtful, word) != doubtful.end() ? Summary::perhaps : Summary::no;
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
      filled += text != nullptr || !std::isnan(column.numbers[row]) ? 1 : 0;
      if (kind != Reading::Kind::word) continue;
      const auto earlier = std::span(column.text_of_row).first(row);
      if (!has_number && words == 0) {
        opening = text;
        const auto first_half = earlier.first((row + 1) / 2);
        opens_like_samples = std::ranges::find(first_half, column.text_of_row[row]) != first_half.end() ||
                             (column.text(0) != nullptr && is_prose(*column.text(0)) &&
                              column.text(row / 2) != nullptr && is_prose(*text) && is_digit(text->back()));
      }
      ++words;
      repeats_label = repeats_label || std::ranges::find(earlier, column.text_of_row[row]) != earlier.end();
    }
  }

  /// The first word, unless a number comes before it.
  const std::string* opening = nullptr;
  /// The rows of samples have this word too or, like this one, long names that end in a number.
  bool opens_like_samples = false;
  std::size_t filled = 0;
  std::size_t words = 0;
  bool has_number = false;
  bool repeats_label = false;
};

bool is_summary(const Table& table, std::size_t row, const Content& content) {
  const Summary summary = summary_label(content.opening);
  if (summary == Summary::no || content.opens_like_samples) return false;
  if (summary == Summary::yes) return true;
  const auto is_labelled = [&](std::size_t other) {
    return other < table.rows() && summary_label(Content(table, other).opening) != Summary::no;
  };
  return is_labelled(row - 1) || is_labelled(row + 1);
}

bool is_footnote(const Table& table, std::size_t row) {
  const Content content(table, row);
  if (content.opening == nullptr) return false;
  if (is_summary(table, row, content)) return true;
  if (content.repeats_label) return false;
  const std::string& opening = *content.opening;
  // A sentence is cut at its commas, and a piece of it may be a number.
  const bool is_sentence =
      std::ranges::count(opening, ' ') > 2 && 2 * content.filled <= table.columns.size() + 1;
  if (content.has_number) return is_sentence && !content.opens_like_samples;
  const bool follows_gap = table.row_numbers[row] > table.row_numbers[row - 1] + 1;
  const bool may_be_id = std::ranges::any_of(opening, is_digit) && opening.find(' ') == std::string::npos;
  const bool stands_alone =
      content.words == 1 && table.columns.size() > 2 && table.columns[0].text(row) != nullptr;
  return (is_prose(opening) && !content.opens_like_samples) || (!may_be_id && (follows_gap || stands_alone));
}

}  // namespace

void refuse_summary_rows(const Table& table, std::span<const Outcome> outcomes) {
  const Column& first = table.columns.front();
  if (std::ranges::none_of(first.texts,
                           [](const std::string& text) { return summary_label(&text) == Summary::yes; }))
    return;
  // Among a few labels, "total" or "average" is just one more.
  const bool names_samples = 2 * first.texts.size() > table.rows() || !std::isnan(first.numbers[0]);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!names_samples || outcomes[row] > Outcome::case_ || summary_label(first.text(row)) != Summary::yes)
      continue;
    throw InputError(fmt::format(
        "{}: {} looks like a summary of other rows, but has an outcome like a sample. Remove the row.",
        table.where(row, 0), in_quotes(first.label(row))));
  }
}

void remove_footnotes(Table& table) {
  std::size_t rows = table.rows();
  while (rows > 1 && table.rows() - rows < most_footnotes && is_footnote(table, rows - 1)) --rows;
  if (rows == table.rows()) return;
  const auto note = [&](const std::string& quotation) {
    return fmt::format("{} {}{} and what follows are taken as notes or totals, not as samples.",
                       table.transposed ? "Column" : "Row", table.row_numbers[rows], quotation);
  };
  table.add_note(note(" (" + in_quotes(*Content(table, rows).opening) + ")"), note(""));
  cut_rows(table, rows);
}

void forget_unused_words(Table& table, const std::string& outcome, std::span<const Outcome> outcomes) {
  std::vector<std::size_t> unused;
  for (std::size_t row = 0; row < outcomes.size(); ++row) {
    if (outcomes[row] > Outcome::case_) unused.push_back(row);
  }
  if (unused.empty()) return;
  const Column* labels = &table.columns[table.find(outcome)];
  bool has_changed = false;
  for (Column& column : table.columns) {
    if (column.texts.empty() || std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x); }))
      continue;
    if (&column == labels) continue;
    for (const std::size_t row : unused) {
      if (!column.is_word(row)) continue;
      column.text_of_row[row] = -1;
      has_changed = true;
    }
  }
  if (has_changed) table.keep_rows(every_row(table.rows()));
}

void cut_rows(Table& table, std::size_t rows) {
  table.row_numbers.resize(rows);
  for (Column& column : table.columns) {
    column.numbers.resize(rows);
    if (column.texts.empty()) continue;
    column.text_of_row.resize(rows);
    // Texts are numbered as they first appear, so the later rows' own come last.
    column.texts.resize(std::ranges::max(column.text_of_row) + 1);
    if (column.texts.empty()) column.text_of_row.clear();
  }
}

}  // namespace rocsmith
