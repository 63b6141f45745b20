#include <cmath>

#include "report/csv.hpp"
#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/analysis_reports.hpp"

// There may be millions of rows, so JSON is written straight out. The columns of text are any ids, in
// front, and the flag, at the end.
namespace rocsmith {
namespace {

const std::string& label_at(const OutputColumn& column, std::size_t row) {
  static const std::string none;
  return std::isnan(column.numbers[row]) ? none
                                         : column.labels[static_cast<std::size_t>(column.numbers[row])];
}

std::string as_json(const Columns& columns) {
  std::string out = "{\n  \"command\": \"predict\",\n  \"predictions\": [";
  for (std::size_t row = 0; row < columns.front().numbers.size(); ++row) {
    out += row > 0 ? ",\n    {" : "\n    {";
    for (const OutputColumn& column : columns) {
      if (column.labels.empty()) {
        const double number = column.numbers[row];
        out.append("\"")
            .append(column.name)
            .append("\": ")
            .append(std::isfinite(number) ? shortest(number) : "null");
      } else {
        const std::string& label = label_at(column, row);
        const bool is_id = &column == columns.data();
        out += &column == &columns.back()
                   ? R"("flag": )"
                   : Json(is_id ? "id" : column.name).dump(-1, ' ', false, Json::error_handler_t::replace) +
                         ": ";
        out += label.empty() ? "\"\"" : Json(label).dump(-1, ' ', false, Json::error_handler_t::replace);
      }
      out += &column == &columns.back() ? "}" : ", ";
    }
  }
  return out + "\n  ]\n}\n";
}

std::string as_table(const Columns& columns) {
  TextTable table{.word_columns = columns.front().labels.empty() ? 0U : 1U};
  table.rows.resize(columns.front().numbers.size());
  for (const OutputColumn& column : columns) {
    table.headings.push_back(column.name);
    const int digits = column.name == "row" ? 12 : 6;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const double number = column.numbers[row];
      table.rows[row].push_back(!column.labels.empty() ? label_at(column, row)
                                : std::isnan(number)   ? "-"
                                                       : fmt::format("{:.{}g}", number, digits));
    }
  }
  Report report;
  report.blocks.emplace_back(std::move(table));
  return render(report, Format::table);
}

}  // namespace

void add_carried(Columns& columns, OutputColumn carried, std::size_t place) {
  if (std::ranges::count(columns, carried.name, &OutputColumn::name) > 0)
    throw InputError(fmt::format("the output has a column {} already, so it cannot carry one of that name",
                                 in_quotes(carried.name)));
  columns.insert(columns.begin() + static_cast<std::ptrdiff_t>(place), std::move(carried));
}

std::string render_predictions(const Columns& columns, Format format) {
  if (format == Format::csv) return render_csv(columns);
  return format == Format::json ? as_json(columns) : as_table(columns);
}

}  // namespace rocsmith
