#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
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
  /// They fail a condition of --where, and are among the rows read.
  std::size_t not_selected = 0;
};

/// The missing values that the training median stood in for.
struct FilledCounts {
  std::size_t values = 0;
  /// The rows that have any.
  std::size_t cases = 0;
  std::size_t controls = 0;
};

/// The labels that a text marker has for 0 and for 1. Those of a column that terms are computed from may go
/// on to 2 and beyond.
using Levels = std::vector<std::string>;

/// A study's own codes for each kind of gap, beyond the usual spellings.
struct CellCodes {
  std::vector<std::string> missing;
  std::vector<std::string> below_limit;
  std::vector<std::string> above_limit;
};

/// Where a result of "not detected" ranks. A cycle threshold (Ct) rises as the amount falls, so there it is
/// above.
enum class Undetected { below, above, unknown };
inline constexpr std::array<std::string_view, 3> undetected_names{"below", "above", "unknown"};

inline std::string_view name_of(Undetected side) {
  return undetected_names.at(static_cast<std::size_t>(side));
}

/// A limit of quantification that all of a marker's rows are held to, and the value of those beyond it.
struct CommonLimit {
  double limit = 0;
  double stand_in = 0;
};

/// What it takes to read new cells of a marker as its training cells were read.
struct MarkerReading {
  Undetected undetected = Undetected::below;
  std::optional<CommonLimit> lower = {};
  std::optional<CommonLimit> upper = {};
  /// As typed, if it has line breaks or runs of spaces that the marker's name lacks.
  std::string heading = {};

  [[nodiscard]] bool is_usual() const {
    return undetected == Undetected::below && !lower && !upper && heading.empty();
  }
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
  /// The conditions that chose the rows.
  std::vector<std::string> where;
  FilledCounts filled;
  /// Every marker that the analysis was given.
  std::vector<std::string> markers;
  /// Only those that are not the usual one.
  std::map<std::string, MarkerReading> readings;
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
