#include "io/formats/worksheet.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "core/parse_whole.hpp"
#include "io/cells/cell_text.hpp"
#include "io/cells/dates.hpp"
#include "io/limits.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// A workbook may write any character as _xHHHH_.
std::string unescaped(std::string text) {
  constexpr std::size_t size = 7;
  for (std::size_t at = 0; (at = text.find("_x", at)) != std::string::npos && at + size <= text.size();
       ++at) {
    std::uint16_t code = 0;
    const char* end = &text[at + size - 1];
    if (*end != '_' || std::from_chars(&text[at + 2], end, code, 16).ptr != end || code == 0 ||
        !utf8proc_codepoint_valid(code))
      continue;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t length = utf8proc_encode_char(code, bytes.data());
    text.replace(at, size, reinterpret_cast<const char*>(bytes.data()), length);
  }
  return text;
}

/// The runs of a string, without its phonetic guides.
std::string text_of(pugi::xml_node string) {
  std::string text = child_named(string, "t").text().get();
  for (const pugi::xml_node run : string) {
    if (is_named(run.name(), "r")) text += child_named(run, "t").text().get();
  }
  return std::string(trimmed(unescaped(std::move(text))));
}

bool is_built_in_date_format(unsigned id) {
  return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58);
}

/// A format with a day or a year, outside its literal parts. A time of day alone stays a number.
bool is_date_format(std::string_view code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '"' || code[i] == '[') {
      i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else if (std::string_view("dDyY").find(code[i]) != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

class WorksheetReader {
 public:
  WorksheetReader(const SharedParts& shared, const std::string& source) : shared_(shared), source_(source) {}

  void add_row(pugi::xml_node node) {
    const std::size_t number = node.attribute("r").as_ullong(row_number_ + 1);
    if (number <= row_number_) refuse(fmt::format("row {} is out of order", number));
    check_size(number, 0, 0, source_);
    Row row{row_number_ = number};
    std::size_t column = 0;
    for (const pugi::xml_node cell : node) {
      if (!is_named(cell.name(), "c")) continue;
      const pugi::xml_attribute reference = cell.attribute("r");
      column = reference.empty() ? column + 1 : place_of(reference.value()).column;
      put(row, column - 1, cell_of(cell));
      if (shared_.awaits_calculation && !child_named(cell, "f").empty())
        formulas_[column - 1].emplace_back(sheet.rows.size(), cell);
    }
    if (row.cells.empty()) return;
    if (node.attribute("hidden").as_bool()) sheet.hidden_rows.push_back(row.number);
    sheet.rows.push_back(std::move(row));
  }

  /// Some programs store 0 for every formula. Such a column becomes its formulas' text, which is not a
  /// number.
  void unmask_placeholders() {
    for (const auto& [column, cells] : formulas_) {
      const auto is_zero = [](const auto& cell) {
        return trimmed(child_named(cell.second, "v").text().get()) == "0";
      };
      if (!std::ranges::all_of(cells, is_zero)) continue;
      for (const auto& [place, node] : cells) put(sheet.rows.at(place), column, formula_in(node));
    }
  }

  /// A merged cell shows one value for several samples, but stores it for the first.
  void spread(std::string_view range, bool across) {
    const std::size_t colon = range.find(':');
    const Place first = place_of(range.substr(0, colon));
    const Place last = place_of(range.substr(colon + 1));
    const auto top = std::ranges::lower_bound(sheet.rows, first.row, {}, &Row::number);
    if (top == sheet.rows.end() || top->number != first.row || top->text(first.column - 1).empty()) return;
    const Cell value = top->cells[first.column - 1];
    // A title is merged across from the first column, where no sample is.
    for (std::size_t j = first.column; across && first.column > 1 && j < last.column; ++j)
      put(*top, j, value);
    for (auto row = top + 1; !across && row != sheet.rows.end() && row->number <= last.row; ++row)
      put(*row, first.column - 1, value);
  }

  Sheet sheet;

 private:
  /// From 1.
  struct Place {
    std::size_t row;
    std::size_t column;
  };

  [[noreturn]] void refuse(const std::string& why) const {
    throw InputError(fmt::format("{} is damaged: {}", source_, why));
  }

  [[nodiscard]] Place place_of(std::string_view reference) const {
    const std::size_t letters =
        std::min(reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), reference.size());
    const std::optional<std::size_t> row = parse_whole<std::size_t>(reference.substr(letters));
    if (letters < 1 || letters > 3 || !row)
      refuse(fmt::format("{} is not the name of a cell", in_quotes(tidied(reference))));
    std::size_t column = 0;
    for (const char letter : reference.substr(0, letters)) column = 26 * column + (letter - 'A' + 1);
    return {*row, column};
  }

  void put(Row& row, std::size_t column, const Cell& cell) {
    if (cell.text.empty()) return;
    if (cell.text.size() > limits::cell_bytes) {
      throw InputError(fmt::format("{}, row {}, column {}: the cell is longer than the limit of {} bytes",
                                   source_, row.number, column + 1, limits::cell_bytes));
    }
    widest_ = std::max(widest_, column + 1);
    check_size(sheet.rows.size() + 1, widest_, limits::sheet_cells, source_);
    if (++cells_put_ > limits::sheet_cells) refuse("its merged cells overlap");
    if (row.cells.size() <= column) row.cells.resize(column + 1);
    row.cells[column] = cell;
  }

  Cell stored(std::string text) { return {sheet.store.emplace_back(std::move(text))}; }

  Cell formula_in(pugi::xml_node node) {
    return stored(fmt::format("={}", child_named(node, "f").text().get()));
  }

  Cell cell_of(pugi::xml_node node) {
    const std::string_view type = node.attribute("t").value();
    if (type == "inlineStr") return stored(text_of(child_named(node, "is")));
    const std::string_view value = trimmed(child_named(node, "v").text().get());
    if (value.empty()) {
      // A formula that was never worked out must not pass for a missing value. One that gave "" has an empty
      // value.
      const bool gave_nothing = type == "str" && !child_named(node, "v").empty();
      return child_named(node, "f").empty() || gave_nothing ? Cell{} : formula_in(node);
    }
    if (type == "s") {
      const std::optional<std::size_t> index = parse_whole<std::size_t>(value);
      if (!index || *index >= shared_.strings.size())
        refuse(fmt::format("row {} refers to text that is not there", row_number_));
      return {shared_.strings[*index]};
    }
    if (type == "b") return {value == "1" || value == "true" ? "TRUE" : "FALSE"};
    if (!type.empty() && type != "n") return {value};
    const std::size_t style = node.attribute("s").as_ullong();
    if (style < shared_.shows_date.size() && shared_.shows_date[style]) {
      if (std::optional<std::string> date = date_of(value)) return stored(std::move(*date));
    }
    return {value, true};
  }

  [[nodiscard]] std::optional<std::string> date_of(std::string_view value) const {
    constexpr double from_1900_to_1970 = 25'569;
    constexpr double from_1904_to_1970 = 24'107;
    const std::optional<double> days = plain_number(value, DecimalMark::point);
    if (!days) return std::nullopt;
    if (shared_.counts_from_1904) return iso_date(*days - from_1904_to_1970);
    // Excel counts a 29 February 1900, its day 60.
    return iso_date(*days - from_1900_to_1970 + (*days < 60 ? 1 : 0));
  }

  const SharedParts& shared_;
  const std::string& source_;
  std::uint32_t row_number_ = 0;
  std::size_t widest_ = 0;
  std::size_t cells_put_ = 0;
  /// For each column, its formulas and their rows' places in the sheet.
  std::map<std::size_t, std::vector<std::pair<std::size_t, pugi::xml_node>>> formulas_;
};

}  // namespace

SharedParts::SharedParts(pugi::xml_node strings_root, pugi::xml_node styles_root, pugi::xml_node workbook)
    : counts_from_1904(child_named(workbook, "workbookPr").attribute("date1904").as_bool()),
      awaits_calculation(child_named(workbook, "calcPr").attribute("fullCalcOnLoad").as_bool()) {
  for (const pugi::xml_node string : strings_root) {
    if (is_named(string.name(), "si")) strings.push_back(text_of(string));
  }
  std::map<unsigned, bool> own_formats;
  for (const pugi::xml_node format : child_named(styles_root, "numFmts"))
    own_formats[format.attribute("numFmtId").as_uint()] =
        is_date_format(format.attribute("formatCode").value());
  for (const pugi::xml_node style : child_named(styles_root, "cellXfs")) {
    const unsigned id = style.attribute("numFmtId").as_uint();
    shows_date.push_back(own_formats.contains(id) ? own_formats[id] : is_built_in_date_format(id));
  }
}

Sheet read_worksheet(pugi::xml_node worksheet, const SharedParts& shared, const std::string& source,
                     bool to_be_transposed) {
  WorksheetReader reader(shared, source);
  for (const pugi::xml_node row : child_named(worksheet, "sheetData")) {
    if (is_named(row.name(), "row")) reader.add_row(row);
  }
  reader.unmask_placeholders();
  for (const pugi::xml_node range : child_named(worksheet, "mergeCells"))
    reader.spread(range.attribute("ref").value(), to_be_transposed);
  return std::move(reader.sheet);
}

}  // namespace rocsmith
