#pragma once

#include <string>
#include <vector>

#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

struct ColumnFacts {
  struct Label {
    std::string name;
    std::size_t rows;
  };

  std::string name;
  /// Such as "marker", "outcome" or "identifier".
  std::string role;
  std::size_t missing = 0;
  std::size_t below_limit = 0;
  std::size_t above_limit = 0;
  /// Of its numbers; NaN if it has none.
  double least = missing_value;
  double greatest = missing_value;
  /// Empty if it has too many different values to list.
  std::vector<Label> labels = {};
};

/// How a file was understood.
struct Inspection {
  std::string source;
  std::string format;
  bool transposed = false;
  std::vector<std::uint32_t> header_rows;
  std::size_t rows = 0;
  std::uint32_t first_row = 0;
  std::uint32_t last_row = 0;
  std::vector<ColumnFacts> columns = {};
  /// Who would be analysed, if an outcome is named and nothing is in the way.
  std::optional<DataSummary> data = {};
  /// What would stop an analysis.
  std::vector<std::string> problems = {};
  std::vector<std::string> notes = {};
};

/// `options.outcome` may be empty. Faults in cells and labels are reported, not thrown.
Inspection inspect(Table table, const DataOptions& options);

}  // namespace rocsmith
