#include "io/layout/table_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/registry.hpp"
#include "io/cells/interpret.hpp"
#include "io/layout/header.hpp"
#include "io/limits.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

/// The cells of this many neighbouring columns share a cache line in a block.
constexpr std::size_t columns_together = 8;

DecimalMark mark_named(const std::string& name) {
  struct Entry {
    std::string_view name;
    DecimalMark mark;
  };
  static constexpr std::array<Entry, 4> marks{{{"point", DecimalMark::point},
                                               {"comma", DecimalMark::comma},
                                               {".", DecimalMark::point},
                                               {",", DecimalMark::comma}}};
  return find_entry(marks, name, "--decimal").mark;
}

DecimalMark mark_shown_by(std::span<const Row> rows, const std::vector<char>& as_text) {
  constexpr std::size_t most_cells = 1000;
  MarkVotes votes;
  std::size_t seen = 0;
  for (const Row& row : rows) {
    for (std::size_t j = 0; j < std::min(row.cells.size(), as_text.size()); ++j) {
      if (!row.cells[j].stored_as_number && as_text[j] == 0) votes.add(row.cells[j].text);
      if (++seen >= most_cells && votes.winner() != DecimalMark::unknown) return votes.winner();
    }
  }
  return votes.winner();
}

void copy_numbers(const Block& block, std::size_t j, std::vector<double>& numbers) {
  std::size_t row = numbers.size();
  numbers.resize(row + block.lines.size());
  for (const Block::Line& line : block.lines)
    numbers[row++] = j < line.cells ? block.numbers[line.first + j] : missing_value;
}

bool is_blank(const Column& column) {
  return column.unnamed && column.texts.empty() &&
         std::ranges::all_of(column.numbers, [](double number) { return std::isnan(number); });
}

}  // namespace

void refuse_extra_cells(const std::string& source, std::size_t row_number, std::size_t cells,
                        std::size_t header_cells) {
  throw InputError(
      fmt::format("{}, row {}, column {}: the row has {} cells, but the header has {}. Look for a separator "
                  "inside a value "
                  "that is not in quotes, or for a column without a name; or set the layout with --delimiter "
                  "or --header-row.",
                  source, row_number, cells, cells, header_cells));
}

void refuse_short_row(const std::string& source, std::size_t row_number) {
  throw InputError(
      fmt::format("{}, row {}: the row has too few cells, and spaces do not show which is missing. Write NA "
                  "there, or save the file as CSV.",
                  source, row_number));
}

void Block::clear() {
  lines.clear();
  numbers.clear();
  texts.clear();
  store.clear();
}

TableBuilder::TableBuilder(Header header, std::span<const Row> first_rows, char delimiter,
                           const Request& request)
    : request_(request),
      delimiter_(delimiter),
      ends_(header.columns, first_rows),
      dictionaries_(header.columns.size()),
      last_places_(header.columns.size(), -1) {
  table_.source = request.source;
  table_.transposed = request.options.transpose;
  table_.codes = request.options.codes;
  table_.allow_extreme = request.options.allow_extreme;
  table_.ignore_weights = request.options.ignore_weights;
  table_.columns = std::move(header.columns);
  table_.header_rows = std::move(header.row_numbers);
  table_.notes = std::move(header.notes);
  for (std::size_t j = 0; j < width(); ++j) {
    Column& column = table_.columns[j];
    column.position = j + 1;
    column.unnamed = column.name.empty();
    if (column.unnamed) column.name = fmt::format("column {}", j + 1);
  }
  as_text_.resize(width());
  for (const std::string& name : request.wanted.as_text) {
    if (table_.has(name)) as_text_[table_.find(name)] = 1;
  }
  for (std::size_t j = 0; j < width(); ++j) {
    if (as_text_[j] != 0) table_.columns[j].value_labels.clear();  // Two subjects may have one label.
  }
  // The names of a transposed file's samples are ids, whatever its corner cell says.
  if (table_.transposed && request.options.join && width() > 0) as_text_[0] = 1;
  mark_ =
      request.options.decimal ? mark_named(*request.options.decimal) : mark_shown_by(first_rows, as_text_);
  mark_is_shown_ = mark_ != DecimalMark::unknown;
  if (!mark_is_shown_ && delimiter == ',') mark_ = DecimalMark::point;
}

void TableBuilder::add_cell(Block& block, std::size_t column, const Cell& cell) const {
  const bool as_typed = column < width() && as_text_[column] != 0 && !cell.stored_as_number;
  const std::optional<double> number =
      as_typed ? std::nullopt : plain_number(cell.text, cell.stored_as_number ? DecimalMark::point : mark_);
  if (number) {
    block.numbers.push_back(*number);
  } else {
    add_word(block, column, cell.text);
  }
}

void TableBuilder::reserve(std::size_t rows) {
  rows = std::min({rows, limits::rows, limits::cells / std::max<std::size_t>(width(), 1)});
  table_.row_numbers.reserve(rows);
  for (Column& column : table_.columns) {
    column.numbers.reserve(rows);
  }
}

void TableBuilder::add_lines(const Block& block) {
  for (const Block::Line& line : block.lines) {
    if (line.width > width()) long_rows_.emplace_back(rows(), line.width);
    if (line.cells < width() && delimiter_ != 0 && !first_short_row_) first_short_row_ = rows();
    table_.row_numbers.push_back(line.number);
  }
  if (!ends_.rows() && !long_rows_.empty() && long_rows_.front().first + most_footnotes < rows())
    refuse_extra_cells(table_.source, table_.row_numbers[long_rows_.front().first], long_rows_.front().second,
                       width());
}

void TableBuilder::add_text(std::size_t row, std::size_t column, std::string_view text) {
  Column& cells = table_.columns[column];
  if (cells.text_of_row.size() < rows()) {
    cells.text_of_row.reserve(cells.numbers.capacity());
    cells.text_of_row.resize(rows(), -1);
  }
  std::int32_t& last = last_places_[column];
  for (const std::int32_t guess : {last, last + 1}) {
    if (guess < 0 || guess >= std::ssize(cells.texts) || cells.texts[guess] != text) continue;
    cells.text_of_row[row] = last = guess;
    return;
  }
  Dictionary& dictionary = dictionaries_[column];
  // Remembering a million ids, only to find each one new, would take longer than reading the rest of the
  // file.
  constexpr std::size_t most_remembered = 10'000;
  const auto entry = dictionary.find(text);
  const auto place =
      entry != dictionary.end() ? entry->second : static_cast<std::int32_t>(cells.texts.size());
  if (entry == dictionary.end()) {
    if (text.size() > limits::cell_bytes) {
      throw InputError(fmt::format("{}: the cell is longer than the limit of {} bytes",
                                   table_.where(row, column), limits::cell_bytes));
    }
    if (dictionary.size() < most_remembered || request_.options.sample) dictionary.emplace(text, place);
    cells.texts.push_back(tidied(text));
  }
  cells.text_of_row[row] = last = place;
}

void TableBuilder::append(std::span<const Block> blocks, const Execution& execution) {
  std::size_t first_row = rows();
  std::size_t own_blocks = 0;
  for (const Block& block : blocks) {
    const bool is_own = !ends_.rows();
    if (!table_.transposed && !table_.header_rows.empty()) ends_.scan(block);
    if (!is_own) continue;
    check_size(rows() + block.lines.size(), width(), limits::cells, table_.source);
    add_lines(block);
    ++own_blocks;
  }
  blocks = blocks.first(own_blocks);
  constexpr std::size_t most_tasks = 64;
  const std::size_t share = std::max(columns_together, width() / most_tasks);
  execution.for_each((width() + share - 1) / share, [&](std::size_t task) {
    for (const Block& block : blocks) {
      for (std::size_t j = task * share; j < std::min(width(), (task + 1) * share); ++j)
        copy_numbers(block, j, table_.columns[j].numbers);
    }
  });
  for (const Block& block : blocks) {
    for (const Block::Text& cell : block.texts) add_text(first_row + cell.line, cell.column, cell.text);
    first_row += block.lines.size();
  }
}

void TableBuilder::append_and_clear(Block& block) {
  append(std::span(&block, 1), Execution(1, {}, request_.options.stop));
  block.clear();
}

void TableBuilder::append(std::span<const Row> rows) {
  reserve(rows.size());
  Block block;
  for (const Row& row : rows) {
    const auto first = static_cast<std::uint32_t>(block.numbers.size());
    for (std::size_t j = 0; j < row.cells.size(); ++j) add_cell(block, j, row.cells[j]);
    block.lines.push_back({row.number, first, static_cast<std::uint32_t>(row.cells.size()),
                           static_cast<std::uint32_t>(row.width())});
    if (block.numbers.size() >= Block::usual_cells) append_and_clear(block);
  }
  append_and_clear(block);
}

void TableBuilder::take(const Frame& frame) {
  const FrameColumn& first = frame.columns.front();
  table_.row_numbers.resize(first.numbers.size() + first.codes.size());
  std::iota(table_.row_numbers.begin(), table_.row_numbers.end(), 1);
  for (std::size_t j = 0; j < width(); ++j) {
    const FrameColumn& given = frame.columns[j];
    std::vector<double>& numbers = table_.columns[j].numbers;
    numbers.reserve(rows());
    numbers.assign(given.numbers.begin(), given.numbers.end());
    if (!(as_vector(numbers).cwiseAbs().sum() <= largest_marker_value)) {
      for (std::size_t row = 0; row < numbers.size(); ++row) {
        if (std::abs(numbers[row]) > largest_marker_value)
          add_text(row, j, label_of_number(std::exchange(numbers[row], missing_value)));
      }
    }
    numbers.resize(rows(), missing_value);
    for (std::size_t row = 0; row < given.codes.size(); ++row) {
      if (given.codes[row] < 0) continue;
      const std::string_view label = trimmed(given.labels.at(given.codes[row]));
      if (const auto number = as_text_[j] != 0 ? std::nullopt : plain_number(label, mark_)) {
        numbers[row] = *number;
      } else if (!label.empty()) {
        add_text(row, j, label);
      }
    }
  }
}

Table TableBuilder::finish() {
  dictionaries_.clear();
  for (Column& column : table_.columns) {
    if (!column.texts.empty()) column.text_of_row.resize(rows(), -1);
  }
  if (const std::optional<std::size_t> end = ends_.rows()) {
    cut_rows(table_, *end);
    table_.notes.push_back(ends_.note());
  }
  if (!table_.header_rows.empty() || request_.options.header_row) remove_footnotes(table_);
  if (!long_rows_.empty() && long_rows_.front().first < rows())
    refuse_extra_cells(table_.source, table_.row_numbers[long_rows_.front().first], long_rows_.front().second,
                       width());
  if (rows() == 0) throw InputError(fmt::format("{} has no rows of data", table_.source));
  if (first_short_row_ && *first_short_row_ < rows()) {
    if (delimiter_ == ' ') refuse_short_row(table_.source, table_.row_numbers[*first_short_row_]);
    table_.notes.push_back(
        fmt::format("Row {} is the first with fewer cells than the header. The cells that a row lacks are "
                    "taken to be its last, and missing.",
                    table_.row_numbers[*first_short_row_]));
  }
  interpret(table_, {mark_, mark_is_shown_, request_.options.decimal.has_value(), delimiter_}, as_text_,
            request_);
  std::erase_if(table_.columns, is_blank);
  return std::move(table_);
}

}  // namespace rocsmith
