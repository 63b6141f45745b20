#include "io/layout/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "io/cells/cell_text.hpp"
#include "io/columns/column_names.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

using Rows = std::span<const Row>;
using Names = std::vector<std::string>;

bool has_number(const Row& row) { return std::ranges::any_of(row.cells, holds_number); }

bool is_word(std::string_view text) { return !text.empty() && read_cell(text).kind == Reading::Kind::word; }

bool is_unit(std::string_view text) {
  static constexpr std::array units{
      "au",   "a.u.",   "mfi",  "rfu",  "od",    "ct",    "npx", "mm",  "cm",    "m",     "nm", "um",
      "kg",   "g",      "mg",   "ml",   "fl",    "pg",    "ng",  "s",   "min",   "h",     "y",  "years",
      "days", "months", "mmhg", "unit", "units", "ratio", "ppm", "yrs", "count", "counts"};
  if (!is_word(text) || text.starts_with('#')) return false;
  return text.find_first_of("/%([") != std::string_view::npos ||
         std::ranges::find(units, folded(text)) != units.end();
}

/// How many cells a row of data fills.
std::size_t usual_filling(Rows head) {
  std::vector<std::size_t> counts;
  for (const Row& row : head) {
    if (has_number(row)) counts.push_back(row.filled());
  }
  if (counts.empty()) return std::ranges::max(head, {}, &Row::filled).filled();
  counts.erase(counts.begin(), counts.begin() + std::ssize(counts) / 2);  // A preamble may have numbers too.
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

/// The row that holds most of the wanted names, if any does.
std::optional<std::size_t> row_with_names(Rows head, const Names& wanted, std::size_t filling) {
  std::unordered_set<std::string> keys;
  for (const std::string& name : wanted) keys.insert(folded(name));
  const bool numeric_names = std::ranges::any_of(keys, starts_as_number);
  std::optional<std::size_t> best;
  std::pair<std::size_t, std::size_t> best_score{1, 0};
  for (std::size_t i = 0; i < head.size() && !keys.empty(); ++i) {
    std::unordered_set<std::string> found;
    for (const Cell& cell : head[i].cells) {
      if (cell.text.empty() || (!numeric_names && is_digit(cell.text.back()) && starts_as_number(cell.text)))
        continue;
      if (std::string key = folded(cell.text); keys.contains(key)) found.insert(std::move(key));
    }
    // A label may be the same as its column's name, so a later row has to be clearly better.
    if (best && found.size() == best_score.first && has_number(head[i])) continue;
    if (const std::pair score(found.size(), head[i].filled()); score > best_score) {
      best = i;
      best_score = score;
    }
    if (best_score.first == keys.size() && best_score.second >= filling) break;
  }
  return best;
}

/// The first row that is about as full as the data, unless the rows of words under it are fuller still.
std::size_t row_by_shape(Rows head, std::size_t filling) {
  const std::size_t enough = std::max(filling - 1, std::min<std::size_t>(filling, 2));
  std::size_t i =
      std::ranges::find_if(head, [&](const Row& row) { return row.filled() >= enough; }) - head.begin();
  if (i > 0 && has_number(head[i]) && !has_number(head[i - 1]) && head[i - 1].filled() > 1) return i - 1;
  for (std::size_t next = i + 1; next + 1 < head.size(); ++next) {
    if (has_number(head[next]) && head[next].filled() >= filling) break;
    const bool is_better = head[next].filled() > head[i].filled() || head[i].text(0).starts_with("# ");
    if (is_better && !has_number(head[next]) && head[next].filled() >= enough) i = next;
  }
  return i;
}

std::size_t row_of_names(Rows head, const Request& request) {
  if (const std::optional<std::uint32_t> given = request.options.header_row) {
    const auto found = std::ranges::find(head, *given, &Row::number);
    if (found == head.end())
      throw InputError(
          fmt::format("{} has nothing in row {}, which --header-row names", request.source, *given));
    return found - head.begin();
  }
  const std::size_t filling = usual_filling(head);
  const std::size_t by_shape = row_by_shape(head, filling);
  const std::size_t by_name = row_with_names(head, request.wanted.names, filling).value_or(by_shape);
  // In a file with samples in columns, the names are all down the first one.
  const bool is_row_label = by_name > by_shape && has_number(head[by_name]) && !has_number(head[by_shape]) &&
                            head[by_shape].filled() + 1 >= head[by_name].filled();
  return is_row_label ? by_shape : by_name;
}

/// Whether `row` holds units or names, and is not the first sample. `below` are the rows under it.
bool is_second_header(const Row& row, Rows below) {
  if (below.empty()) return false;
  // No sample has this many different words in place of numbers.
  constexpr std::size_t beyond_doubt = 10;
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(row.cells, holds_number));
  if (2 * numbers >= row.filled()) return false;
  std::unordered_set<std::string_view> words_over_numbers;
  std::size_t words_over_nothing = 0;
  bool only_dashes = true;
  bool is_like_sample = false;
  for (std::size_t j = 0; j < row.cells.size(); ++j) {
    const std::string_view text = row.text(j);
    if (text.empty()) continue;
    only_dashes = only_dashes && read_cell(text).kind == Reading::Kind::dash;
    if (!is_word(text) || row.cells[j].stored_as_number) continue;
    const auto any_below = [&](auto test) {
      return std::ranges::any_of(
          below, [&](const Row& other) { return j < other.cells.size() && test(other.cells[j]); });
    };
    is_like_sample = is_like_sample || any_below([&](const Cell& cell) { return cell.text == text; });
    if (any_below(holds_number)) {
      words_over_numbers.insert(text);
    } else if (is_digit(text.back()) && !is_unit(text)) {
      is_like_sample = true;  // It has an id.
    } else if (!any_below([](const Cell& cell) { return !cell.text.empty(); })) {
      ++words_over_nothing;
    }
  }
  if (words_over_numbers.size() >= beyond_doubt + numbers) return true;
  if (is_like_sample) return false;
  // A name may be a number, but a sample would fill its first cell.
  if (numbers > 0)
    return row.text(0).empty() && !words_over_numbers.empty() &&
           words_over_numbers.size() + words_over_nothing > numbers;
  return only_dashes || words_over_numbers.size() > 1 || std::ranges::any_of(words_over_numbers, is_unit);
}

Names texts_of(const Row& row, std::size_t width) {
  Names texts(width);
  for (std::size_t j = 0; j < width; ++j) texts[j] = tidied(row.text(j));
  return texts;
}

std::unordered_map<std::string, std::size_t> tally(const Names& names) {
  std::unordered_map<std::string, std::size_t> counts;
  for (const std::string& name : names) ++counts[name];
  return counts;
}

/// Whether `upper` names groups of columns, or some of the columns, and is not a title.
bool is_upper_header(const Row& upper, const Row& names) {
  if (upper.number + 1 != names.number || has_number(upper)) return false;
  if (upper.filled() == 1 && upper.width() <= names.width() - names.filled() + 1 && !upper.text(0).empty())
    return false;
  const Names texts = texts_of(names, std::max(names.width(), upper.width()));
  const auto counts = tally(texts);
  for (std::size_t j = 0; j < texts.size(); ++j) {
    const bool is_prose = upper.text(j).find(": ") != std::string_view::npos;
    if (texts[j].empty() ? !upper.text(j).empty() && !is_prose && upper.cells.size() <= names.cells.size() + 1
                         : counts.at(texts[j]) > 1)
      return true;
  }
  return false;
}

std::vector<Column> named_by_one_row(const Row& row) {
  std::vector<Column> columns(row.width());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    columns[j].name = tidied(row.text(j));
    if (columns[j].name != row.text(j)) columns[j].heading = row.text(j);
  }
  return columns;
}

/// Names may be numbers, as masses are. But then the words among them head columns of numbers, or are not
/// found again below.
bool looks_like_a_sample(const Row& row, Rows below) {
  std::vector<double> numbers;
  bool has_repeated_word = false;
  bool has_plain_word = false;
  for (std::size_t j = 0; j < row.cells.size(); ++j) {
    const std::string_view text = row.text(j);
    if (holds_number(row.cells[j])) numbers.push_back(plain_number(text, DecimalMark::point).value_or(-1));
    if (!is_word(text) || row.cells[j].stored_as_number) continue;
    const auto is_numeric = [&](const Row& other) {
      return j < other.cells.size() && holds_number(other.cells[j]);
    };
    if (2 * std::ranges::count_if(below, is_numeric) > std::ssize(below)) return false;
    has_repeated_word = has_repeated_word ||
                        std::ranges::any_of(below, [&](const Row& other) { return other.text(j) == text; });
    has_plain_word = has_plain_word || std::ranges::none_of(text, is_digit);
  }
  if (numbers.empty()) return false;
  // pandas numbers its columns from 0.
  const bool counts_columns =
      numbers.size() > 2 && (numbers[0] == 0 || numbers[0] == 1) &&
      std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
  return has_repeated_word || (!has_plain_word && !counts_columns);
}

Header numbered_columns(Rows head) {
  Header header{std::vector<Column>(std::ranges::max(head, {}, &Row::width).width())};
  for (std::size_t j = 0; j < header.columns.size(); ++j) {
    header.columns[j].name = fmt::format("column {}", j + 1);
    header.columns[j].aliases = {std::to_string(j + 1)};
  }
  return header;
}

/// A column takes its name from one row where that is enough to tell it from the others, and else from both.
std::vector<Column> named_by_two_rows(const Row& upper_row, const Row& lower_row, bool lower_has_names) {
  const std::size_t width = std::max(upper_row.width(), lower_row.width());
  const Names typed = texts_of(upper_row, width);
  const Names lower = texts_of(lower_row, width);
  Names upper = typed;
  for (std::size_t j = 1; j < width; ++j) {  // A heading that spans columns is written in the first.
    if (upper[j].empty() && is_word(lower[j]) && !lower[j - 1].empty()) upper[j] = upper[j - 1];
  }
  const auto typed_counts = tally(typed);
  const auto upper_counts = tally(upper);
  const auto lower_counts = tally(lower);
  std::vector<Column> columns(width);
  for (std::size_t j = 0; j < width; ++j) {
    Column& column = columns[j];
    if (upper[j].empty() || lower[j].empty() || upper[j] == lower[j]) {
      column.name = upper[j].empty() && (lower_has_names || !is_unit(lower[j])) ? lower[j] : upper[j];
      continue;
    }
    const std::string both = upper[j] + ' ' + lower[j];
    const bool spans = upper_counts.at(upper[j]) > typed_counts.at(upper[j]);
    if (lower_has_names || (spans && !is_unit(lower[j]))) {
      column.name = lower_counts.at(lower[j]) == 1 ? lower[j] : both;
    } else {
      column.name = upper_counts.at(upper[j]) == 1 ? upper[j] : both;
    }
    column.aliases = {upper[j], lower[j], both};
  }
  return columns;
}

/// The names come from the first row that tells most columns apart, with the help of the best of the others.
std::vector<Column> named_by_many_rows(Rows rows) {
  std::vector<std::size_t> distinct;
  for (const Row& row : rows) distinct.push_back(tally(texts_of(row, row.width())).size());
  const std::size_t most = std::ranges::max(distinct);
  const auto naming =
      std::ranges::find_if(distinct, [&](std::size_t count) { return 10 * count >= 9 * most; });
  *naming = 0;
  return named_by_two_rows(rows[naming - distinct.begin()],
                           rows[std::ranges::max_element(distinct) - distinct.begin()], false);
}

/// A column answers to each of its headings, and one without a name takes the last.
void add_headings(std::vector<Column>& columns, Rows rows) {
  for (const Row& row : rows) {
    columns.resize(std::max(columns.size(), row.width()));
    for (std::size_t j = 0; j < row.width(); ++j) {
      if (!row.text(j).empty()) columns[j].aliases.push_back(tidied(row.text(j)));
    }
  }
  for (Column& column : columns) {
    if (column.name.empty() && !column.aliases.empty()) column.name = column.aliases.back();
  }
}

/// R's write.table gives the column of row names no cell in the header.
bool lacks_row_name_cell(const Row& names, Rows body, char delimiter) {
  std::unordered_set<std::string_view> row_names;
  bool last_is_filled = false;
  bool last_is_digits = true;
  for (const Row& row : body) {
    if (!has_number(row)) continue;
    if (row.cells.size() != names.cells.size() + 1 || row.text(0).empty() ||
        !row_names.insert(row.text(0)).second)
      return false;
    last_is_filled = last_is_filled || !row.cells.back().text.empty();
    last_is_digits = last_is_digits && std::ranges::all_of(row.cells.back().text, is_digit);
  }
  if (!last_is_filled || names.text(0).empty()) return false;
  if (names.cells[0].quoted && body.front().cells[0].quoted) return true;
  // The extra cell could as well be the far side of a decimal comma, or a last column that lacks a name.
  return !(delimiter == ',' && last_is_digits) && !is_identifier_name(names.text(0));
}

}  // namespace

bool HeadBudget::take(const Row& row) {
  constexpr std::size_t most_rows = 200;
  constexpr std::size_t most_cells = 10'000;
  constexpr std::size_t least_wide_rows = 6;
  cells_ += row.cells.size();
  // A wide file may have many rows of names before its first sample.
  constexpr std::size_t most_cells_of_names = 1'000'000;
  const auto last_cells = std::span(row.cells).last(std::min<std::size_t>(row.cells.size(), 50));
  if (cells_ > most_cells && (cells_ > most_cells_of_names || std::ranges::any_of(last_cells, holds_number)))
    ++rows_past_budget_;
  return ++rows_ < most_rows && rows_past_budget_ < least_wide_rows;
}

std::span<const Row> head_of(std::span<const Row> rows) {
  HeadBudget budget;
  std::size_t count = 0;
  while (count < rows.size() && budget.take(rows[count++])) {
  }
  return rows.first(count);
}

bool holds_number(const Cell& cell) {
  if (cell.text.empty()) return false;
  return cell.stored_as_number || plain_number(cell.text, DecimalMark::point) ||
         read_cell(tidied(cell.text)).kind == Reading::Kind::number;
}

Header find_header(std::span<const Row> head, char delimiter, const Request& request) {
  if (head.empty()) throw InputError(fmt::format("{} is empty", request.source));
  if (request.options.header_row == 0) return numbered_columns(head);
  std::size_t first = row_of_names(head, request);
  if (!request.options.header_row && !request.options.transpose && first + 1 < head.size() &&
      looks_like_a_sample(head[first], head.subspan(first + 1))) {
    throw InputError(fmt::format(
        "{0}, row {1}: this would be the header, but it looks like a sample. If the file has no header, add "
        "--header-row 0, and its columns are called 'column 1' and so on. If these are the names, add "
        "--header-row {1}.",
        request.source, head[first].number));
  }
  std::size_t last = first;
  const char* row_word = request.options.transpose ? "column" : "row";
  Header header;
  const auto goes_on = [&] {
    return last + 1 < head.size() && is_second_header(head[last + 1], head.subspan(last + 2));
  };
  while (goes_on()) ++last;
  std::size_t top = first;
  while (top > 0 && !request.options.header_row && head[top - 1].number + 1 == head[top].number &&
         !has_number(head[top - 1]) && 10 * head[top - 1].filled() >= 9 * head[first].filled())
    --top;
  // A third row holds units. With more, each is another name for the assays.
  if (last - top >= 3) {
    first = top;
    header.columns = named_by_many_rows(head.subspan(first, last - first + 1));
    add_headings(header.columns, head.subspan(first, last - first + 1));
  } else if (first > 0 && is_upper_header(head[first - 1], head[first]) &&
             (!request.options.header_row || head[first].filled() < head[first - 1].width())) {
    header.columns = named_by_two_rows(head[first - 1], head[first], true);
    --first;
  } else if (last > first) {
    header.columns = named_by_two_rows(head[first], head[first + 1], false);
  } else {
    header.columns = named_by_one_row(head[first]);
    if (delimiter != 0 && lacks_row_name_cell(head[first], head.subspan(first + 1), delimiter)) {
      header.columns.emplace(header.columns.begin());
      header.notes.emplace_back(
          "The header is one cell short, so the first column is taken to hold row names.");
    }
  }

  for (std::size_t i = first; i <= last; ++i) header.row_numbers.push_back(head[i].number);
  header.first_data_row = last + 1;
  if (last > first) {
    header.notes.push_back(
        fmt::format("The header is {}s {} to {}.", row_word, head[first].number, head[last].number));
  } else if (first > 0) {
    header.notes.push_back(
        fmt::format("The header is {} {}; what comes before it is not read.", row_word, head[first].number));
  }
  return header;
}

}  // namespace rocsmith
