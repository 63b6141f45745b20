#include "report/csv.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "rocsmith/core/sample.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith {
namespace {

void add_text(std::string& out, std::string_view text) {
  if (text.empty()) return;
  // A spreadsheet would run such a cell as a formula, quoted or not.
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0;
  if (!is_formula && text.find_first_of(",;\"\n\r\t") == std::string_view::npos) {
    out += text;
    return;
  }
  out += is_formula ? "\"'" : "\"";
  for (const char letter : text) out.append(letter == '"' ? 2 : 1, letter);
  out += '"';
}

void add_number(std::string& out, double number) {
  std::array<char, 32> digits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const bool whole = std::abs(number) < 1e15 && number == std::floor(number);  // Row 100000 is not 1e+05.
  const char* end = whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(number)).ptr
                          : std::to_chars(digits.begin(), digits.end(), number).ptr;
  out.append(digits.data(), end - digits.data());
}

}  // namespace

std::string shortest(double number) {
  std::string text;
  add_number(text, number);
  return text;
}

Columns columns_of(const DataTable& table) {
  Columns columns;
  for (std::size_t j = 0; j < table.headings.size(); ++j) {
    OutputColumn& column = columns.emplace_back(OutputColumn{table.headings[j]});
    for (const auto& row : table.rows) {
      const auto* text = j < row.size() ? std::get_if<std::string>(&row[j]) : nullptr;
      if (text == nullptr || text->empty()) {
        column.numbers.push_back(j < row.size() && text == nullptr ? std::get<double>(row[j])
                                                                   : missing_value);
        continue;
      }
      if (column.labels.empty() || column.labels.back() != *text) column.labels.push_back(*text);
      column.numbers.push_back(static_cast<double>(column.labels.size() - 1));
    }
  }
  return columns;
}

std::string render_csv(const Columns& columns) {
  std::string out;
  if (!columns.empty()) out.reserve(8 * columns.size() * columns.front().numbers.size());
  const auto end_cell = [&](const OutputColumn& column) { out += &column == &columns.back() ? '\n' : ','; };
  for (const OutputColumn& column : columns) {
    add_text(out, column.name);
    end_cell(column);
  }
  for (std::size_t row = 0; !columns.empty() && row < columns.front().numbers.size(); ++row) {
    for (const OutputColumn& column : columns) {
      if (const double number = column.numbers[row]; !std::isnan(number))
        column.labels.empty() ? add_number(out, number)
                              : add_text(out, column.labels[static_cast<std::size_t>(number)]);
      end_cell(column);
    }
  }
  return out;
}

std::string render_csv(const DataTable& table) { return render_csv(columns_of(table)); }

}  // namespace rocsmith
