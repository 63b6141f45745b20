#pragma once

#include <string>
#include <vector>

#include "rocsmith/report/report.hpp"

namespace rocsmith {

/// A column of a table that may be long, in the form that data frames have.
struct OutputColumn {
  std::string name;
  /// NaN is an empty cell.
  std::vector<double> numbers = {};
  /// If there are any, the column is text, and `numbers` are places in this list. It may have repeats.
  std::vector<std::string> labels = {};
};

using Columns = std::vector<OutputColumn>;

template <class... Numbers>
void add_row(Columns& columns, Numbers... numbers) {
  auto column = columns.begin();
  ((column++)->numbers.push_back(static_cast<double>(numbers)), ...);
}

Columns columns_of(const DataTable& table);
std::string render_csv(const Columns& columns);
/// For `predict`, whose rows are all that it has to say.
std::string render_predictions(const Columns& columns, Format format);

}  // namespace rocsmith
