#pragma once

#include "io/cells/cell_text.hpp"
#include "io/formats/bytes.hpp"
#include "io/layout/header.hpp"

// One reader for each family of formats, and the steps that follow them.
namespace rocsmith {

/// `file`, if not null, is what `bytes` views.
Table read_delimited(std::string_view bytes, Bytes* file, const Request& request);

Table read_workbook(std::string_view bytes, const Request& request);

/// SPSS, Stata or SAS.
bool is_statistics_file(std::string_view bytes);
Table read_statistics_file(std::string_view bytes, const Request& request);

Table read_frame(const Frame& frame, const Request& request);

/// Finds the table in a sheet that is whole in memory, and transposes it if asked to. `delimiter` is 0 for a
/// worksheet.
Table table_in(Sheet sheet, char delimiter, const Request& request);

/// Adds the columns of `second` to the rows of `table` that have the same id. The user has named the `wanted`
/// ones.
void join(Table& table, std::size_t id_column, Table second, std::size_t second_id_column,
          const std::vector<std::string>& wanted);

/// SomaScan's ADAT.
bool is_adat(std::string_view text);
/// `head` runs to the row of the samples' headings, or beyond.
Header adat_header(std::span<const Row> head, const std::string& source);

void fill_down(Table& table, const std::string& subject, const std::vector<std::string>& per_subject);

}  // namespace rocsmith
