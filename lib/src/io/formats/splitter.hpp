#pragma once

#include <algorithm>

#include "io/layout/sheet.hpp"

namespace rocsmith {

/// What is wrong with a cell. The caller knows its row and column.
struct SplitFault {
  enum class Kind { quote, length, encoding, columns };

  Kind kind;
  const char* position;
};

/// Cuts delimited text into cells, as RFC 4180 has it but with any line ends. A quotation mark is an ordinary
/// character unless it opens a cell.
class Splitter {
 public:
  Splitter(const char* start, const char* text_end, char separator)
      : at(start), end(text_end), delimiter(separator) {}

  /// Reads up to the delimiter or line end. Throws SplitFault.
  Cell cell(TextStore& store);

  [[nodiscard]] bool ends_cell(const char* position) const {
    return position == end || *position == delimiter || *position == '\n' || *position == '\r';
  }

  /// The cell, if it is a short word that starts with a letter and needs no trimming or decoding. Otherwise
  /// empty.
  [[nodiscard]] std::string_view plain_word() const {
    constexpr std::ptrdiff_t longest = 64;
    if (end - at <= longest || (*at | ' ') < 'a' || (*at | ' ') > 'z') return {};
    const char* after = std::find_if(at, at + longest, [&](char letter) {
      return static_cast<signed char>(letter) <= ' ' || letter == delimiter;
    });
    return ends_cell(after) ? std::string_view(at, after) : std::string_view();
  }

  /// Steps over what ends a cell, and returns whether the row goes on.
  bool next() {
    if (at == end) return false;
    const char ending = *at++;
    if (ending == delimiter) return true;
    if (ending == '\r' && at != end && *at == '\n') ++at;
    return false;
  }

  const char* at;
  const char* end;
  char delimiter;

 private:
  [[nodiscard]] const char* after_spaces(const char* position) const;
  std::optional<Cell> quoted_cell(const char* opening, TextStore& store);
};

/// The start of the line after the one that `position` is in.
const char* next_line(const char* position, const char* end);

}  // namespace rocsmith
