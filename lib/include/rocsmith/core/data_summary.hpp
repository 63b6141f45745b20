#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace rocsmith {

/// The rows that were read, and what became of them.
struct Counts {
  std::size_t rows_read = 0;
  std::size_t cases = 0;
  std::size_t controls = 0;
  /// Left out for a missing marker value.
  std::size_t cases_left_out = 0;
  std::size_t controls_left_out = 0;
  std::size_t without_outcome = 0;
  /// With a label that is neither the cases' nor the controls'.
  std::size_t other_labels = 0;
  /// Subjects with a row of each class. Equal to the rows unless subjects have several.
  std::size_t case_subjects = 0;
  std::size_t control_subjects = 0;
};

/// The labels that a text marker has for 0 and for 1.
using Levels = std::array<std::string, 2>;

/// A study's own codes for the two kinds of gap, beyond the usual spellings.
struct CellCodes {
  std::vector<std::string> missing;
  std::vector<std::string> below_limit;
};

/// How many of a marker's values are known only to lie below or above a limit.
struct CensoredCounts {
  std::size_t cases_below = 0;
  std::size_t controls_below = 0;
  std::size_t cases_above = 0;
  std::size_t controls_above = 0;
};

/// Where a sample came from.
struct DataSummary {
  std::string source;
  std::string outcome;
  std::string case_label;
  std::string control_label;
  Counts counts;
  std::map<std::string, Levels> text_markers;
  /// Only the markers that have censored cells.
  std::map<std::string, CensoredCounts> censored;
  CellCodes codes;
  /// What the user should know about how the data were read.
  std::vector<std::string> notes;
  /// Those of the notes that quote ids, each with a wording that does not. It goes into reports for others.
  std::map<std::string, std::string> anonymous_notes;
  /// The SHA-256 of each file that was read, if that was asked for.
  std::map<std::string, std::string> checksums;
};

}  // namespace rocsmith
