#pragma once

#include <cstdint>
#include <map>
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
  /// As a marker, it is 0 for the earlier of its two labels and 1 for the later, whatever they say.
  bool ordered = false;
  /// What some of `numbers` stand for, as in an SPSS or Stata file.
  std::map<double, std::string> value_labels = {};
};

/// Data that are already in memory. Errors count its rows from 1.
struct Frame {
  std::string name = "the data";
  std::vector<FrameColumn> columns = {};
  /// What the user should know about how it was made.
  std::vector<std::string> notes = {};
};

/// A frame, or the path of a file; "-" is standard input.
using DataSource = std::variant<std::string, Frame>;

}  // namespace rocsmith
