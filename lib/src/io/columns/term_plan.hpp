#pragma once

#include <set>

#include "model/calculation.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

/// Turns the options' terms and lists of markers into the columns to read, and then computes the terms from
/// those.
class TermPlan {
 public:
  /// Sets `options.markers` to those columns.
  TermPlan(const Table& table, DataOptions& options, std::span<const Outcome> outcomes,
           std::vector<std::string>& notes);

  /// Whether that column is to be read as labels, however many it has.
  [[nodiscard]] bool has_labels(const std::string& column) const { return labelled_.contains(column); }

  /// `data` has the columns for its markers, from those `rows` of the table.
  void compute(Dataset& data, const Table& table, std::span<const Index> rows) const;

 private:
  void add(const Table& table, Calculation calculation, std::optional<std::size_t> list);

  bool is_computed_ = false;
  std::vector<Calculation> terms_;
  /// For each list, its places in `terms_`.
  std::vector<std::vector<std::size_t>> lists_;
  std::set<std::string> labelled_;
};

}  // namespace rocsmith
