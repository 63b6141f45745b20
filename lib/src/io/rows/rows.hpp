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

// Signs that the rows are not those of different subjects. `rows` are the table's rows that are to be
// analysed.

/// Throws InputError if an identifier has one value in rows of different clusters. Empty `clusters` make each
/// row its own. `advice` says how the command takes subjects.
void refuse_repeated_ids(const Table& table, const Roles& roles, std::span<const Outcome> outcomes,
                         std::span<const Index> rows, std::span<const Index> clusters,
                         std::string_view advice);

/// Throws InputError if each row holds one assay's result, so that a marker would mix several assays.
void refuse_long_layout(const Table& table, const Roles& roles, std::span<const Index> rows,
                        const std::optional<std::string>& subject);

/// For each of `rows`, the place of the first that has the same values, if chance cannot explain that; else
/// its own. Empty if there are no such copies.
std::vector<Index> find_copies(const Table& table, const Roles& roles, std::span<const Outcome> outcomes,
                               std::span<const Index> rows);

}  // namespace rocsmith
