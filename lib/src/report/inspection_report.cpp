#include "report/inspection_report.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {
namespace {

std::string describe_layout(const Inspection& inspection) {
  const char* line = inspection.transposed ? "column" : "row";
  std::string text = fmt::format("{} is {}. ", inspection.source, inspection.format);
  if (const auto& header = inspection.header_rows; !header.empty())
    text += fmt::format("Header: {}{} {}. ", line, header.size() > 1 ? "s" : "", fmt::join(header, ", "));
  return text + fmt::format("Data: {} in {}s {} to {}, with {}.", count_of(inspection.rows, "sample"), line,
                            inspection.first_row, inspection.last_row,
                            count_of(inspection.columns.size(), "variable"));
}

std::string list_labels(const ColumnFacts& column, std::size_t most) {
  std::vector<std::string> items;
  items.reserve(column.labels.size());
  for (const auto& [name, rows] : column.labels) items.push_back(fmt::format("{} ({})", name, rows));
  return list_of(items, most);
}

TextTable table_for_people(const Inspection& inspection) {
  TextTable table{.headings = {"Column", "Role", "Values", "Missing", "Below limit", "Above limit"},
                  .word_columns = 3};
  for (const ColumnFacts& column : inspection.columns) {
    std::string values = list_labels(column, column.role == "outcome" ? column.labels.size() : 4);
    if (values.empty() && !std::isnan(column.least))
      values = fmt::format("{:.6g} to {:.6g}", column.least, column.greatest);
    table.rows.push_back({column.name, column.role, values, std::to_string(column.missing),
                          std::to_string(column.below_limit), std::to_string(column.above_limit)});
  }
  return table;
}

DataTable table_for_programs(const Inspection& inspection) {
  DataTable table{{"name", "role", "missing", "below_limit", "above_limit", "least", "greatest", "labels"}};
  for (const ColumnFacts& column : inspection.columns) {
    table.rows.push_back({column.name, column.role, static_cast<double>(column.missing),
                          static_cast<double>(column.below_limit), static_cast<double>(column.above_limit),
                          column.least, column.greatest, list_labels(column, column.labels.size())});
  }
  return table;
}

Json json_of(const ColumnFacts& column) {
  Json labels = Json::array();
  for (const auto& [name, rows] : column.labels) labels.push_back({{"name", name}, {"rows", rows}});
  return {{"name", column.name},
          {"role", column.role},
          {"missing", column.missing},
          {"below_limit", column.below_limit},
          {"above_limit", column.above_limit},
          {"least", column.least},
          {"greatest", column.greatest},
          {"labels", labels}};
}

}  // namespace

Report report_on(const Inspection& inspection) {
  Report report{{describe_layout(inspection), table_for_people(inspection)}};
  if (inspection.data) report.blocks.emplace_back(describe(*inspection.data));
  if (!inspection.problems.empty()) report.blocks.emplace_back(Heading{"What would stop an analysis"});
  report.blocks.insert(report.blocks.end(), inspection.problems.begin(), inspection.problems.end());
  report.data = table_for_programs(inspection);
  report.notes = inspection.notes;

  Json json{{"command", "inspect"},
            {"rocsmith_version", version()},
            {"format", inspection.format},
            {"transposed", inspection.transposed},
            {"header_rows", inspection.header_rows},
            {"rows", inspection.rows},
            {"first_row", inspection.first_row},
            {"last_row", inspection.last_row},
            {"columns", Json::array()}};
  for (const ColumnFacts& column : inspection.columns) json["columns"].push_back(json_of(column));
  if (inspection.data) json["data"] = json_of(*inspection.data);
  json["problems"] = inspection.problems;
  json["notes"] = inspection.notes;
  report.json = text_of(json);
  return report;
}

}  // namespace rocsmith
