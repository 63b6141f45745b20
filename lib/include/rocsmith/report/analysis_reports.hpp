#pragma once

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/report/report.hpp"
#include "rocsmith/validate/compare.hpp"
#include "rocsmith/validate/evaluate.hpp"
#include "rocsmith/validate/marker_table.hpp"
#include "rocsmith/validate/screen.hpp"

namespace rocsmith {

Report report_on(const MarkerTable& table, const DataSummary& data);
/// Every point of every curve that the table kept, with a threshold that gives it.
DataTable curves_of(const MarkerTable& table);

Report report_on(const Evaluation& evaluation, const DataSummary& data);

Report report_on(const Comparison& comparison, const DataSummary& data);
/// CSV with a line for each method, repeat and row. `fold_labels` are the user's own, or empty.
std::string held_out_csv(const Comparison& comparison, std::size_t cases,
                         const std::vector<std::uint32_t>& row_numbers,
                         const std::vector<std::string>& fold_labels);

Report report_on(const Screen& screen, const DataSummary& data);
/// From the JSON of a screen's report. `source` names it in errors.
ScreenState parse_shard(std::string_view json, const std::string& source);

}  // namespace rocsmith
