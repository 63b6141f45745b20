#pragma once

#include "io/cells/cell_text.hpp"
#include "io/layout/sheet.hpp"

namespace rocsmith {

/// What is known of a file's decimal mark once its plain numbers have been read.
struct MarkSoFar {
  /// The one that they were read with.
  DecimalMark mark;
  /// It is more than an assumption.
  bool shown;
  /// The user has named it.
  bool given;
  /// 0 unless the file is delimited text.
  char delimiter;
};

/// Turns the text that stands for numbers, limits and gaps into those. `as_text` marks the columns
/// that keep their spelling.
void interpret(Table& table, MarkSoFar known, const std::vector<char>& as_text, const Request& request);

}  // namespace rocsmith
