#pragma once

#include <string>
#include <vector>

#include "rocsmith/report/report.hpp"

namespace rocsmith {

/// A column of a table that may be long, in the form that data frames have.
struct DataColumn {
  std::string name;
  /// NaN is an empty cell.
  std::vector<double> numbers = {};
  /// If there are any, the column is text, and `numbers` are places in this list. It may have repeats.
  std::vector<std::string> labels = {};
};

using Columns = std::vector<DataColumn>;

Columns columns_of(const DataTable& table);
std::string render_csv(const Columns& columns);

}  // namespace rocsmith
