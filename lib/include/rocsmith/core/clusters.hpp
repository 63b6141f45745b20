#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rocsmith/core/matrix.hpp"
#include "rocsmith/core/random.hpp"

namespace rocsmith {

/// The independent units of a sample: its subjects or matched sets, or else its rows. They are numbered by
/// stratum: those with only cases, then those with both classes, then those with only controls.
class Clusters {
 public:
  /// From a Sample or a Design.
  template <class Rows>
  explicit Clusters(const Rows& rows) : Clusters(rows.rows(), rows.cases(), rows.clusters()) {}
  /// Empty `labels` make each row a cluster.
  Clusters(Index rows, Index cases, std::span<const Index> labels);

  [[nodiscard]] std::uint32_t of_row(std::size_t row) const { return of_row_[row]; }
  [[nodiscard]] std::size_t rows() const { return of_row_.size(); }
  [[nodiscard]] std::size_t count() const { return strata_[3]; }
  [[nodiscard]] std::size_t with_cases() const { return strata_[2]; }
  [[nodiscard]] std::size_t with_controls() const { return count() - strata_[1]; }

  /// Each row's fold. Every stratum is shuffled and dealt out in turn. Throws InputError if a fold would lack
  /// a class.
  [[nodiscard]] std::vector<int> folds(int count, RandomStream random) const;

  /// How often each cluster is drawn in one bootstrap resample within strata.
  void resample(RandomStream random, std::vector<std::uint32_t>& draws) const;
  /// The rows of such a resample, cases first.
  [[nodiscard]] std::vector<Index> resampled_rows(RandomStream random) const;

 private:
  std::vector<std::uint32_t> of_row_;
  /// Where each stratum starts, and the end.
  std::array<std::size_t, 4> strata_{};
};

/// The rows in one fold, or outside it.
std::vector<Index> rows_in_fold(const std::vector<int>& folds, int fold, bool inside);

}  // namespace rocsmith
