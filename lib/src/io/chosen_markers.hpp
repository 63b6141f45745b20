#pragma once

#include "rocsmith/io/follow_up.hpp"

namespace rocsmith {

/// Columns and stored models alike, as values for each row of a table.
class ChosenMarkers {
 public:
  explicit ChosenMarkers(const MarkerChoice& choice) : choice_(choice) {}

  [[nodiscard]] std::size_t size() const { return choice_.models.size() + choice_.columns.size(); }

  /// The file, read with the codes for gaps that the models' training data had.
  [[nodiscard]] Table read_file(const DataSource& source, ReadOptions options, WantedColumns wanted) const;
  /// `other_roles` are the columns that are used for something else. Adds to the summary's notes.
  [[nodiscard]] std::vector<NumberColumn> read(const Table& table, std::vector<std::string> other_roles,
                                               DataSummary& summary) const;
  /// Whether the table is recognisably a model's training data.
  [[nodiscard]] bool fitted_to(const Table& table) const;

 private:
  const MarkerChoice& choice_;
};

}  // namespace rocsmith
