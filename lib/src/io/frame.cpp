#include <fmt/format.h>

#include "io/formats/readers.hpp"
#include "io/layout/table_builder.hpp"
#include "io/limits.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

Table read_frame(const Frame& frame, const Request& request) {
  if (frame.columns.empty()) throw InputError(fmt::format("{} has no columns", request.source));
  const std::size_t rows = frame.columns.front().numbers.size() + frame.columns.front().codes.size();
  check_size(rows, frame.columns.size(), limits::cells, request.source);
  Header header;
  for (const FrameColumn& column : frame.columns) {
    if (column.numbers.size() + column.codes.size() != rows ||
        std::min(column.numbers.size(), column.codes.size()) > 0)
      throw InputError(fmt::format("{}: column {} does not have {}", request.source, in_quotes(column.name),
                                   count_of(rows, "row")));
    header.columns.emplace_back().name = column.name;
    for (const auto& [code, label] : column.value_labels)
      header.columns.back().value_labels[code] = tidied(label);
    if (column.ordered) header.columns.back().label_order = column.labels;
  }
  header.notes = frame.notes;
  TableBuilder builder(std::move(header), {}, 0, request);
  builder.take(frame);
  Table table = builder.finish();
  table.format = "a data frame";
  return table;
}

}  // namespace rocsmith
