#pragma once

#include "io/columns/data_checks.hpp"
#include "io/columns/roles.hpp"

namespace rocsmith {

struct RowChoice {
  IncompleteRows policy;
  /// How many of the markers, from the first, the policy covers.
  std::size_t covered;
  /// Rows to leave out in any case.
  std::vector<std::size_t> unusable = {};
  /// The markers are a model's, so the user cannot choose fewer.
  bool markers_are_fixed = false;
};

/// The cases' rows and then the controls'. Fills in the summary's counts, and throws InputError if too few
/// are left. `gaps` has an entry for each marker.
std::vector<Index> choose_rows(const Table& table, const Roles& roles, std::span<const Gaps> gaps,
                               std::span<const Outcome> outcomes, const RowChoice& choice,
                               DataSummary& summary);

}  // namespace rocsmith
