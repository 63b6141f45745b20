#pragma once

#include "io/columns/roles.hpp"
#include "rocsmith/io/follow_up.hpp"

namespace rocsmith {

/// Columns and stored models alike, as values for each row of a table.
class ChosenMarkers {
 public:
  explicit ChosenMarkers(const MarkerChoice& choice) : choice_(choice) {}

  /// The file, read with the codes for gaps that the models' training data had.
  [[nodiscard]] Table read_file(const DataSource& source, ReadOptions options, WantedColumns wanted) const;

  struct Chosen {
    std::vector<NumberColumn> markers;
    /// Some or all of the rows were among a model's training rows.
    bool has_training_rows = false;
    /// Each of the table's columns that is in use is a marker, or has a role in the grouping.
    Roles roles;
  };

  /// `other_roles` are the columns that are used for something else, and `outcomes` were read with `outcome`.
  /// Adds to the summary.
  [[nodiscard]] Chosen read(const Table& table, const std::vector<std::string>& other_roles,
                            const OutcomeOptions& outcome, std::span<const Outcome> outcomes,
                            DataSummary& summary) const;

 private:
  const MarkerChoice& choice_;
};

}  // namespace rocsmith
