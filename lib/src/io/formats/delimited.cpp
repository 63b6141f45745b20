#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/registry.hpp"
#include "io/formats/number_scan.hpp"
#include "io/formats/readers.hpp"
#include "io/formats/splitter.hpp"
#include "io/layout/table_builder.hpp"
#include "io/limits.hpp"

namespace rocsmith {
namespace {

struct Delimiter {
  std::string_view name;
  char mark;
};

// Where two split a file equally well, the earlier is less likely to be there by chance.
constexpr std::array<Delimiter, 5> delimiters{
    {{"tab", '\t'}, {"semicolon", ';'}, {"bar", '|'}, {"comma", ','}, {"space", ' '}}};
constexpr const Delimiter& tab = delimiters[0];
constexpr const Delimiter& comma = delimiters[3];
constexpr const Delimiter& space = delimiters[4];

/// Each run of spaces between two cells becomes one tab.
std::string with_tabs(std::string_view text) {
  std::string tabbed;
  bool is_quoted = false;
  bool follows_space = false;
  for (const char letter : text) {
    if (!is_quoted && (letter == ' ' || letter == '\t')) {
      follows_space = true;
      continue;
    }
    const bool ends_line = letter == '\n' || letter == '\r';
    const bool starts_line = tabbed.empty() || tabbed.back() == '\n' || tabbed.back() == '\r';
    if (std::exchange(follows_space, false) && !ends_line && !starts_line) tabbed += '\t';
    tabbed += letter;
    is_quoted = !ends_line && is_quoted != (letter == '"');
  }
  return tabbed;
}

/// How far some text was read, and what stopped the reading early.
struct Progress {
  const char* at = nullptr;
  /// Including the empty ones.
  std::size_t rows = 0;
  std::optional<SplitFault> fault = {};
  std::size_t column = 0;
};

void check(const Progress& progress, std::string_view text, const std::string& source) {
  if (!progress.fault) return check_size(progress.rows, 0, 0, source);
  const std::string place =
      fmt::format("{}, row {}, column {}", source, progress.rows + 1, progress.column + 1);
  switch (progress.fault->kind) {
    case SplitFault::Kind::quote:
      throw InputError(
          fmt::format("{}: a quotation mark opens the cell, but is not closed where it ends, or within the "
                      "limit of {} bytes",
                      place, limits::cell_bytes));
    case SplitFault::Kind::length:
      throw InputError(
          fmt::format("{}: the cell is longer than the limit of {} bytes", place, limits::cell_bytes));
    case SplitFault::Kind::encoding:
      refuse_encoding({text.data(), progress.fault->position}, "UTF-8", source);
    case SplitFault::Kind::columns:
      check_size(1, progress.column + 1, limits::cells, source);
  }
}

/// Splits rows into `sheet` for as long as `wants_more` says so of each.
template <class WantsMore>
Progress split_rows(std::string_view text, char delimiter, Sheet& sheet, WantsMore wants_more) {
  Splitter splitter(text.data(), text.data() + text.size(), delimiter);
  Progress progress{splitter.at};
  Row row;
  try {
    for (bool more = true; more && splitter.at != splitter.end && progress.rows <= limits::rows;) {
      row.cells.clear();
      do {
        if (row.cells.size() == limits::columns) throw SplitFault{SplitFault::Kind::columns, splitter.at};
        row.cells.push_back(splitter.cell(sheet.store));
      } while (splitter.next());
      row.number = ++progress.rows;
      progress.at = splitter.at;
      if (row.width() > 0) more = wants_more(sheet.rows.emplace_back(row));
    }
  } catch (const SplitFault& fault) {
    progress.fault = fault;
    progress.column = row.cells.size();
  }
  return progress;
}

/// The rows in which to look for the header.
Progress split_head(std::string_view text, char delimiter, const ReadOptions& options, Sheet& head) {
  HeadBudget budget;
  // An ADAT file's own header may be longer than any budget.
  bool is_before_table = is_adat(text);
  bool is_before_samples = is_before_table;
  std::size_t cells = 0;
  return split_rows(text, delimiter, head, [&](const Row& row) {
    is_before_samples = is_before_samples && (is_before_table || row.text(0).empty());
    is_before_table = is_before_table && row.text(0) != "^TABLE_BEGIN";
    if (is_before_samples) return (cells += row.cells.size()) < limits::columns * 4;
    return row.number < options.header_row.value_or(0) || budget.take(row);
  });
}

/// How many numbers a delimiter cuts out, and how many rows it splits. Rows that it makes wider than any
/// header give no numbers: it has only cut up a list inside a cell.
std::pair<std::size_t, std::size_t> score_of(const std::vector<Row>& rows) {
  std::vector<std::size_t> numbers;
  std::size_t widest_header = 0;
  for (const Row& row : rows) {
    numbers.push_back(std::ranges::count_if(row.cells, holds_number));
    if (numbers.back() == 0 || numbers.size() == 1) widest_header = std::max(widest_header, row.cells.size());
  }
  std::pair<std::size_t, std::size_t> score;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].cells.size() < 2) continue;
    if (rows[i].cells.size() <= widest_header + 1) score.first += numbers[i];
    ++score.second;
  }
  return score;
}

const Delimiter& choose_delimiter(std::string_view text, const ReadOptions& options) {
  if (options.delimiter) {
    const auto* typed = std::ranges::find_if(
        delimiters, [&](const Delimiter& each) { return *options.delimiter == std::string{each.mark}; });
    return typed != delimiters.end() ? *typed : find_entry(delimiters, *options.delimiter, "--delimiter");
  }
  constexpr std::size_t sample_bytes = std::size_t{1} << 20U;
  constexpr std::size_t sample_rows = 200;
  const std::string_view sample = text.substr(0, sample_bytes);
  if (is_adat(text)) return tab;
  // Spaces are tried only if the first line has no other separator.
  const std::string_view first_line = sample.substr(0, sample.find_first_of("\r\n"));
  const bool may_be_spaced = first_line.find_first_of("\t;|,") == std::string_view::npos;
  const auto occurs = [&](const Delimiter& each) {
    return sample.find(each.mark) != std::string_view::npos && (&each != &space || may_be_spaced);
  };
  if (std::ranges::count_if(delimiters, occurs) == 1 && !occurs(space))
    return *std::ranges::find_if(delimiters, occurs);
  const Delimiter* best = &comma;
  std::pair<std::size_t, std::size_t> best_score;
  for (const Delimiter& each : delimiters) {
    if (!occurs(each)) continue;
    Sheet sheet;
    const std::string tabbed = &each == &space ? with_tabs(sample) : "";
    split_rows(&each == &space ? tabbed : sample, &each == &space ? '\t' : each.mark, sheet,
               [&](const Row&) { return sheet.rows.size() < sample_rows + options.header_row.value_or(0); });
    const auto score = score_of(sheet.rows);
    // Prose has spaces too, so they must cut numbers out of most rows, and do so where nothing else does.
    if (&each == &space &&
        (2 * score.second <= sheet.rows.size() || score.first < score.second / 2 + 1 || best_score.first > 0))
      continue;
    if (score > best_score) {
      best = &each;
      best_score = score;
    }
  }
  return *best;
}

/// Two stray quotation marks would make one cell of all the rows between them.
bool swallows_rows(std::string_view quoted, char delimiter, std::size_t width) {
  if (quoted.find_first_of("\r\n") == std::string_view::npos) return false;
  const auto starts_value = [&](char a, char b) { return a == delimiter && is_digit(b); };
  return std::ranges::adjacent_find(quoted, starts_value) != quoted.end() &&
         static_cast<std::size_t>(std::ranges::count(quoted, delimiter)) + 1 >= width;
}

/// Reads the rows that start before `stop`. Most cells are plain numbers, and finding where one of those ends
/// is a by-product of reading it, so only the others go through the splitter.
Progress read_block(Splitter splitter, const char* stop, const TableBuilder& builder, Block& block) {
  const DecimalMark mark =
      static_cast<char>(builder.mark()) == splitter.delimiter ? DecimalMark::unknown : builder.mark();
  const std::size_t header_width = builder.width();
  const char* as_text = builder.as_text().data();
  Progress progress;
  std::uint32_t column = 0;
  block.clear();
  try {
    while (splitter.at < stop) {
      const auto first = static_cast<std::uint32_t>(block.numbers.size());
      std::uint32_t width = 0;
      column = 0;
      do {
        double number = 0;
        const char* after = column < header_width && as_text[column] == 0
                                ? scan_number(splitter.at, splitter.end, mark, number)
                                : nullptr;
        if (after != nullptr && splitter.ends_cell(after)) [[likely]] {
          block.numbers.push_back(number);
          splitter.at = after;
          width = ++column;
          continue;
        }
        if (column == limits::columns) throw SplitFault{SplitFault::Kind::columns, splitter.at};
        if (const std::string_view word = splitter.plain_word(); !word.empty()) {
          splitter.at += word.size();
          builder.add_word(block, column, word);
          width = ++column;
          continue;
        }
        Splitter general = splitter;  // A copy, so that the hot one can stay in registers.
        const Cell cell = general.cell(block.store);
        if (cell.quoted && swallows_rows({splitter.at, general.at}, splitter.delimiter, header_width))
          throw SplitFault{SplitFault::Kind::quote, splitter.at};
        splitter.at = general.at;
        builder.add_cell(block, column++, cell);
        if (!cell.text.empty()) width = column;
      } while (splitter.next());
      ++progress.rows;
      if (width > 0) {
        block.lines.push_back({static_cast<std::uint32_t>(progress.rows), first, column, width});
      } else {
        block.numbers.resize(first);
      }
    }
  } catch (const SplitFault& fault) {
    progress.fault = fault;
    progress.column = column;
  }
  progress.at = splitter.at;
  return progress;
}

/// Reads a wave of blocks at a time, side by side. Each assumes that the line it starts at starts a row; if
/// it lay inside quotes, the block before will have run on past it, and the next wave starts from there.
void read_body(std::string_view text, Progress done, char delimiter, Bytes* file, const Request& request,
               TableBuilder& builder) {
  constexpr std::size_t blocks_in_wave = 16;
  const std::size_t block_bytes = std::clamp<std::size_t>(32 * builder.width(), 1U << 17U, 1U << 20U);
  const char* const start = done.at;
  const char* const end = text.data() + text.size();
  const bool is_large = static_cast<std::size_t>(end - start) > blocks_in_wave * block_bytes;
  const Execution execution(is_large ? request.options.threads : 1, {}, request.options.stop);
  std::vector<Block> blocks(blocks_in_wave);
  std::vector<Progress> results(blocks_in_wave);
  while (done.at != end) {
    std::vector<const char*> bounds{done.at};
    while (bounds.size() <= blocks_in_wave && bounds.back() != end)
      bounds.push_back(
          next_line(bounds.back() + std::min<std::size_t>(block_bytes, end - bounds.back()), end));
    execution.for_each(bounds.size() - 1, [&](std::size_t i) {
      results[i] = read_block(Splitter(bounds[i], end, delimiter), bounds[i + 1], builder, blocks[i]);
    });
    std::size_t good = 0;
    std::size_t rows = 0;
    for (; good + 1 < bounds.size() && bounds[good] == done.at; ++good) {
      for (Block::Line& line : blocks[good].lines) line.number += done.rows;
      rows += blocks[good].lines.size();
      results[good].rows += done.rows;
      done = results[good];
      check(done, text, request.source);
    }
    if (builder.rows() == 0 && done.at != end) {
      check_size(rows, builder.width(), limits::cells, request.source);
      const double expected =
          static_cast<double>(rows) * static_cast<double>(end - start) / static_cast<double>(done.at - start);
      builder.reserve(static_cast<std::size_t>(1.05 * expected) + 2);
    }
    builder.append(std::span(blocks).first(good), execution);
    if (file != nullptr) file->release_before(done.at);
  }
}

/// `in_file` is the delimiter before any spaces became tabs.
Table read_rows(std::string_view text, char delimiter, char in_file, Bytes* file, const Request& request) {
  Sheet head;
  const Progress progress = split_head(text, delimiter, request.options, head);
  check(progress, text, request.source);
  Header header = is_adat(text) && !request.options.header_row ? adat_header(head.rows, request.source)
                                                               : find_header(head.rows, delimiter, request);
  const std::span<const Row> first_rows = std::span(head.rows).subspan(header.first_data_row);
  Sheet skipped;
  const Progress body = header.row_numbers.empty()
                            ? Progress{text.data()}
                            : split_rows(text, delimiter, skipped, [&](const Row& row) {
                                return row.number < header.row_numbers.back();
                              });
  TableBuilder builder(std::move(header), first_rows, in_file, request);
  read_body(text, body, delimiter, file, request, builder);
  return builder.finish();
}

Table read_columns(std::string_view text, char delimiter, char in_file, const Request& request) {
  Sheet sheet;
  std::size_t widest = 0;
  const auto within_limits = [&](const Row& row) {
    widest = std::max(widest, row.cells.size());
    check_size(widest, sheet.rows.size(), limits::sheet_cells, request.source);
    if (in_file == ' ' && row.cells.size() < widest) refuse_short_row(request.source, row.number);
    return true;
  };
  check(split_rows(text, delimiter, sheet, within_limits), text, request.source);
  return table_in(std::move(sheet), delimiter, request);
}

}  // namespace

Table read_delimited(std::string_view bytes, Bytes* file, const Request& request) {
  const ReadOptions& options = request.options;
  const std::string converted = options.encoding ? to_utf8(bytes, *options.encoding, request.source) : "";
  std::string_view text = options.encoding ? converted : bytes;
  if (text.starts_with("\uFEFF")) text.remove_prefix(std::string_view("\uFEFF").size());
  if (!options.encoding && (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")))
    throw InputError(fmt::format(
        "{} is not UTF-8 text, but what Excel calls Unicode text. Add --encoding UTF-16.", request.source));
  const Delimiter& delimiter = choose_delimiter(text, options);
  const bool is_spaced = &delimiter == &space;
  const std::string tabbed = is_spaced ? with_tabs(text) : "";
  if (is_spaced) text = tabbed;
  const char mark = is_spaced ? '\t' : delimiter.mark;
  Table table = options.transpose ? read_columns(text, mark, delimiter.mark, request)
                                  : read_rows(text, mark, delimiter.mark,
                                              options.encoding || is_spaced ? nullptr : file, request);
  table.format = fmt::format("text separated by {}s", delimiter.name);
  return table;
}

}  // namespace rocsmith
