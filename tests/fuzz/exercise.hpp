#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "report/inspection_report.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith::fuzzing {

inline void require(bool promise) {
  if (!promise) std::abort();
}

/// Reads a file and goes on to all that is done with its table. Only an InputError may stop that. The options
/// follow from the length and the names, so that an input stays an ordinary file.
inline void exercise(std::string_view bytes, bool may_transpose) {
  const auto is_one_in = [&](std::size_t count) { return bytes.size() % count == 1; };
  DataOptions options;
  options.read.transpose = may_transpose && is_one_in(5);
  if (!is_one_in(3)) options.outcome.column = "status";
  if (is_one_in(7)) options.grouping.subject = "id";
  if (is_one_in(11)) options.markers = {"ca125", "sex"};
  if (is_one_in(13)) options.read.codes = {{"999"}, {"ND", "0"}};
  if (is_one_in(17)) options.read.decimal = "comma";
  if (is_one_in(19)) options.read.encoding = "windows-1252";
  if (bytes.find("assay") != std::string_view::npos) {
    options.read.long_columns = {"assay", "value"};
    options.read.sample = "id";
  }
  if (bytes.find("day") != std::string_view::npos) {
    options.grouping.subject = "id";
    options.grouping.visit = "day";
    options.read.take = std::array{"first", "last", "mean"}.at(bytes.size() % 3);
  }
  // Large counts are sound, but slow.
  if (bytes.find("count") != std::string_view::npos && bytes.find("000") == std::string_view::npos)
    options.read.count = "count";
  if (is_one_in(2) && !is_one_in(3)) options.outcome.case_labels = {"cancer"};
  try {
    Table table = parse_table(bytes, "input", options.read, wanted_columns(options));
    require(table.rows() > 0);
    for (const Column& column : table.columns) {
      require(column.numbers.size() == table.rows());
      require(column.text_of_row.empty() || column.text_of_row.size() == table.rows());
    }
    require(!render(report_on(inspect(std::move(table), options)), Format::table).empty());
  } catch (const InputError& error) {
    require(*error.what() != '\0');
  }
}

}  // namespace rocsmith::fuzzing
