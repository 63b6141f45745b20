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

/// Where a sample came from.
struct DataSummary {
  std::string source;
  std::string outcome;
  std::string case_label;
  std::string control_label;
  Counts counts;
  std::map<std::string, Levels> text_markers;
  /// What the user should know about how the data were read.
  std::vector<std::string> notes;
};

}  // namespace rocsmith
