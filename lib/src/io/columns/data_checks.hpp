#pragma once

#include "rocsmith/io/dataset.hpp"

// Signs in a marker's values that a result would mislead.
namespace rocsmith {

enum class Echo {
  none,
  /// One class has a single value, and the other a few others, as with a tumour's stage.
  partial,
  /// Each class has one value of its own.
  exact,
};

Echo echo_of_outcome(Values values, std::span<const Outcome> outcomes);

/// A number such as 999 or -99 that stands apart from the other values, as a code for a missing one would.
std::optional<double> apparent_code(Values values);

[[noreturn]] void refuse_code(const Table& table, std::size_t column, double code);

/// Table::numbers, but it also refuses an apparent code, unless the user has allowed it.
const std::vector<double>& marker_values(const Table& table, std::size_t column);

/// A model finds its markers by name, so no other column may have one of theirs.
void require_distinct_names(const Table& table, std::span<const std::size_t> markers);

/// How many cases and controls lack a marker's value.
struct Gaps {
  std::size_t cases = 0;
  std::size_t controls = 0;
};

Gaps count_gaps(Values values, std::span<const Outcome> outcomes);

/// Notes on markers that restate the outcome, and on those that one class lacks far more often. `gaps` has an
/// entry for each marker.
void note_suspect_markers(const Table& table, std::span<const std::size_t> markers,
                          std::span<const Gaps> gaps, std::span<const Outcome> outcomes,
                          std::vector<std::string>& notes);

}  // namespace rocsmith
