#include <csv.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <unordered_map>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/io/table.hpp"

namespace rocsmith {
namespace {

class Builder {
 public:
  Builder(const std::string& source, const WantedColumns& wanted) : wanted_(wanted) { table.source = source; }

  void end_row() {
    ++row_number;
    const auto filled =
        std::find_if(cells.rbegin(), cells.rend(), [](const std::string& cell) { return !cell.empty(); })
            .base() -
        cells.begin();
    if (filled > 0 && table.columns.empty()) {
      for (const std::string& name : cells) {
        table.columns.emplace_back().name = name;
        as_text_.push_back(std::ranges::any_of(wanted_.as_text, [&](const std::string& other) {
          return lower_case(other) == lower_case(name);
        }));
      }
      codes_.resize(cells.size());
    } else if (filled > std::ssize(table.columns)) {
      fault = fault.value_or(fmt::format("{}, row {}: {} cells under a header of {}", table.source,
                                         row_number, filled, table.columns.size()));
    } else if (filled > 0) {
      cells.resize(table.columns.size());
      for (std::size_t j = 0; j < cells.size(); ++j) add(j);
      table.row_numbers.push_back(row_number);
    }
    cells.clear();
  }

  Table table;
  std::vector<std::string> cells;
  std::uint32_t row_number = 0;
  int last_terminator = 0;
  std::optional<std::string> fault;

 private:
  void add(std::size_t j) {
    const std::string& cell = cells[j];
    Column& column = table.columns[j];
    double value = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    const bool is_number = !as_text_[j] && error == std::errc() && end == cell.data() + cell.size() &&
                           std::abs(value) <= largest_marker_value;
    const bool is_text = !is_number && !cell.empty() && lower_case(cell) != "na" && lower_case(cell) != "nan";
    if (is_text || !column.text_of_row.empty()) column.text_of_row.resize(column.numbers.size() + 1, -1);
    column.numbers.push_back(is_number ? value : missing_value);
    if (!is_text) return;
    const auto [entry, is_new] = codes_[j].try_emplace(cell, static_cast<std::int32_t>(column.texts.size()));
    if (is_new) column.texts.push_back(cell);
    column.text_of_row.back() = entry->second;
  }

  const WantedColumns& wanted_;
  std::vector<bool> as_text_;
  std::vector<std::unordered_map<std::string, std::int32_t>> codes_;
};

void on_cell(void* text, std::size_t size, void* builder) {
  static_cast<Builder*>(builder)->cells.emplace_back(size > 0 ? static_cast<const char*>(text) : "", size);
}

void on_row(int terminator, void* data) {
  auto& builder = *static_cast<Builder*>(data);
  const bool second_half = terminator == '\n' && builder.last_terminator == '\r' && builder.cells.empty();
  builder.last_terminator = terminator;
  if (!second_half) builder.end_row();
}

}  // namespace

Table read_table(const std::string& path, const ReadOptions& /*options*/, const WantedColumns& wanted) {
  const std::string whole = read_file(path, std::size_t{4} << 30U);
  std::string_view text = whole;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  const char delimiter = std::ranges::max(std::string_view("\t;,"), {},
                                          [&](char mark) { return std::ranges::count(first_line, mark); });

  Builder builder(path, wanted);
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser, delimiter);
  const bool whole_read =
      csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &builder) == text.size() &&
      csv_fini(&parser, on_cell, on_row, &builder) == 0;
  csv_free(&parser);
  if (builder.fault) throw InputError(*builder.fault);
  if (!whole_read) {
    throw InputError(fmt::format("{}, row {}, column {}: a quotation mark is out of place or not closed",
                                 path, builder.row_number + 1, builder.cells.size() + 1));
  }
  if (builder.table.rows() == 0) throw InputError(fmt::format("{} has no rows of data", path));
  return std::move(builder.table);
}

}  // namespace rocsmith
