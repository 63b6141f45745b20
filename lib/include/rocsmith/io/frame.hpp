#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "rocsmith/core/spans.hpp"

namespace rocsmith {

/// A view of one column of another program's data frame: either numbers, or codes with their labels.
struct FrameColumn {
  std::string name;
  /// NaN is a missing value.
  Values numbers = {};
  /// For each row, its place in `labels`; negative if it is missing.
  std::span<const std::int32_t> codes = {};
  /// In UTF-8. They are read as a file's cells are, so "<0.5" is censored and "2024-01-31" is a date.
  std::vector<std::string> labels = {};
};

/// Data that are already in memory. Errors count its rows from 1.
struct Frame {
  std::string name = "the data";
  std::vector<FrameColumn> columns = {};
};

/// A frame, or the path of a file; "-" is standard input.
using DataSource = std::variant<std::string, Frame>;

}  // namespace rocsmith
