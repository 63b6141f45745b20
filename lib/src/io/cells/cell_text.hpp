#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "rocsmith/io/table.hpp"

// What the text of one cell can mean.
namespace rocsmith {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Without the spaces, non-breaking spaces and control characters at its ends.
std::string_view trimmed(std::string_view text);

/// The place of the first byte that is not part of UTF-8 text, or npos.
std::size_t first_undecodable(std::string_view text);

/// With accents composed, and each run of spaces and control characters made one space or, at an end, none.
std::string tidied(std::string_view text);

/// Equal for two names or labels that differ only in letter case, in spacing or in the form of a character.
std::string folded(std::string_view text);

/// 1.0 is "1", and 1e6 is "1000000".
std::string label_of_number(double number);

/// Digits, perhaps after a sign, a bracket or a decimal mark.
bool starts_as_number(std::string_view text);

enum class DecimalMark : char { unknown = 0, point = '.', comma = ',' };

/// The whole of `text` as a number with nothing to decorate it. With an unknown mark, only a whole number.
std::optional<double> plain_number(std::string_view text, DecimalMark mark);

struct Reading {
  enum class Kind {
    word,
    number,
    missing,
    /// Missing, unless it is the counterpart of "+".
    dash,
    /// Missing among numbers, but a label among words.
    nothing,
  };

  Kind kind = Kind::word;
  Censoring censoring = Censoring::none;
  /// The value if the decimal mark is a point, and if it is a comma. A number has at least one.
  std::optional<double> with_point = {};
  std::optional<double> with_comma = {};
  bool starred = false;

  /// Beyond a limit that the cell does not state.
  static Reading beyond(Censoring side);
  [[nodiscard]] bool is_bare_limit() const { return with_point && std::isinf(*with_point); }
  /// The mark that this cell proves the file to have.
  [[nodiscard]] DecimalMark mark() const;
};

/// `text` has been tidied.
Reading read_cell(std::string_view text);

/// Counts the cells that speak for each decimal mark.
class MarkVotes {
 public:
  void add(std::string_view text);
  [[nodiscard]] DecimalMark winner() const;

 private:
  std::ptrdiff_t lead_of_point_ = 0;
};

}  // namespace rocsmith
