#include <algorithm>
#include <cmath>
#include <numeric>

#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

void add_risks_and_zones(Columns& columns, const Comparison& comparison, const std::vector<Index>& rows) {
  OutputColumn zones{"zone", {}, {zone_names.begin(), zone_names.end()}};
  OutputColumn risks{"risk"};
  for (const MethodResult& method : comparison.methods) {
    for (const HeldOut& repeat : method.validation.repeats) {
      const bool has_risks = method.risks && &repeat == method.validation.repeats.data();
      for (const Index row : rows) {
        if (comparison.cutoff.rule_out) zones.numbers.push_back(repeat.calls[row] + repeat.low_calls[row]);
        if (comparison.population)
          risks.numbers.push_back(has_risks ? 1 / (1 + std::exp(-method.log_odds[row])) : missing_value);
      }
    }
  }
  for (OutputColumn* column : {&zones, &risks}) {
    if (!column->numbers.empty()) columns.push_back(std::move(*column));
  }
}

}  // namespace

Columns held_out_scores(const Comparison& comparison, std::size_t cases,
                        const std::vector<std::uint32_t>& row_numbers,
                        const std::vector<std::string>& fold_labels, const std::vector<RowColumn>& carried) {
  std::vector<Index> in_file_order(row_numbers.size());
  std::iota(in_file_order.begin(), in_file_order.end(), 0);
  std::ranges::sort(in_file_order, {}, [&](Index row) { return row_numbers[row]; });
  Columns columns{{"method"}, {"repeat"}, {"row"},          {"fold", {}, fold_labels},
                  {"case"},   {"score"},  {"pooled_score"}, {"call"}};
  for (const MethodResult& method : comparison.methods) {
    const std::size_t place = columns[0].labels.size();
    columns[0].labels.push_back(method.name);
    for (std::size_t repeat = 0; repeat < comparison.plan.repeats.size(); ++repeat) {
      const HeldOut& held_out = method.validation.repeats[repeat];
      for (const Index row : in_file_order) {
        add_row(columns, place, repeat + 1, row_numbers[row],
                comparison.plan.repeats[repeat][row] + (fold_labels.empty() ? 1 : 0),
                static_cast<std::size_t>(row) < cases, held_out.scores[row], held_out.pooled[row],
                held_out.calls[row]);
      }
    }
  }
  add_risks_and_zones(columns, comparison, in_file_order);
  for (const RowColumn& column : carried) {
    OutputColumn copy{column.name, {}, column.levels};
    for (std::size_t k = 0; k < columns[0].numbers.size(); ++k)
      copy.numbers.push_back(column.values[in_file_order[k % in_file_order.size()]]);
    add_carried(columns, std::move(copy), columns.size());
  }
  return columns;
}

}  // namespace rocsmith
