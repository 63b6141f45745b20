#pragma once

#include "io/layout/sheet.hpp"

namespace rocsmith {

/// Some rows of data on their way into columns. Threads fill blocks side by side.
struct Block {
  static constexpr std::size_t usual_cells = std::size_t{1} << 17U;

  struct Line {
    /// Counted from the start of the block's stretch of the file, until that is known.
    std::uint32_t number;
    /// Its cells' place in `numbers`.
    std::uint32_t first;
    std::uint32_t cells;
    /// Up to and including the last filled cell.
    std::uint32_t width;
  };
  struct Text {
    std::uint32_t line;
    std::uint32_t column;
    std::string_view text;
  };

  std::vector<Line> lines;
  /// Row by row. NaN unless the cell is a plain number.
  std::vector<double> numbers;
  std::vector<Text> texts;
  TextStore store;

  /// Keeps the memory for the next use.
  void clear();
};

}  // namespace rocsmith
