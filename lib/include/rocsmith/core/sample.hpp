#pragma once

#include <Eigen/Core>

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rocsmith/core/random.hpp"
#include "rocsmith/core/spans.hpp"

namespace rocsmith {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

inline Values view(const Vector& vector) { return {vector.data(), static_cast<std::size_t>(vector.size())}; }

inline MutableValues view(Vector& vector) { return {vector.data(), static_cast<std::size_t>(vector.size())}; }

inline Values column(const Matrix& matrix, Index j) {
  return {matrix.col(j).data(), static_cast<std::size_t>(matrix.rows())};
}

inline Eigen::Map<const Vector> as_vector(Values values) {
  return {values.data(), static_cast<Index>(values.size())};
}

/// Values larger than this are refused, so that no sum of squares can overflow.
inline constexpr double largest_marker_value = 1e100;

/// The gaps that preprocessing fills from the training rows: a missing value, and a value known only to lie
/// below or above every measured one.
inline constexpr double missing_value = std::numeric_limits<double>::quiet_NaN();
inline constexpr double below_limit = -std::numeric_limits<double>::infinity();
inline constexpr double above_limit = std::numeric_limits<double>::infinity();

/// What a column of labels says about the rows.
enum class RowRole {
  subject,
  /// A matched pair or set. A row in none has -1.
  pair,
  /// The user's own fold for cross-validation.
  fold,
};

/// Optional facts about each row. An empty vector means "none".
struct RowFacts {
  /// Positive, in units of subjects: the rows of one subject weigh 1 together.
  std::vector<double> weights;
  /// Rows with one label are never parted by a fold or a resample.
  std::vector<Index> clusters;
  /// Each row's label, numbered from 0. Labels follow their rows through folds and resamples.
  std::map<RowRole, std::vector<Index>> roles = {};

  [[nodiscard]] RowFacts of(std::span<const Index> chosen) const;
};

/// The marker values of at least one case and one control. The cases' rows come first.
class Sample {
 public:
  /// Throws InputError if the parts do not agree or a value is neither a gap nor a number within the limit.
  Sample(Matrix markers, Index cases, std::vector<std::string> names, RowFacts rows = {});

  [[nodiscard]] const Matrix& markers() const { return markers_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] Index rows() const { return markers_.rows(); }
  [[nodiscard]] Index cases() const { return cases_; }
  [[nodiscard]] Index controls() const { return rows() - cases_; }
  [[nodiscard]] Index marker_count() const { return markers_.cols(); }
  [[nodiscard]] bool has_gaps() const { return has_gaps_; }
  [[nodiscard]] Values weights() const { return rows_.weights; }
  [[nodiscard]] const std::vector<Index>& clusters() const { return rows_.clusters; }
  [[nodiscard]] const RowFacts& row_facts() const { return rows_; }
  /// Empty if no column has that role.
  [[nodiscard]] std::span<const Index> labels(RowRole role) const;

  /// `chosen` lists its cases before its controls, and may repeat rows.
  [[nodiscard]] Sample with_rows(std::span<const Index> chosen) const;
  [[nodiscard]] Sample with_markers(std::span<const Index> chosen) const;
  /// Those markers, on the rows that lack none of them; empty if that leaves no case or no control. A
  /// cluster's remaining rows take over the weight of those that it loses.
  [[nodiscard]] std::optional<Sample> complete_in(std::span<const Index> chosen) const;
  /// The same rows and names with other values.
  [[nodiscard]] Sample with_values(Matrix markers) const {
    return {std::move(markers), cases_, names_, rows_};
  }

 private:
  Matrix markers_;
  Index cases_;
  std::vector<std::string> names_;
  RowFacts rows_;
  bool has_gaps_ = false;
};

/// By its exact name or, failing that, in any letter case. Throws InputError if there is none.
Index find_marker(const std::vector<std::string>& names, const std::string& name);

/// items[chosen[0]], items[chosen[1]], ...; nothing if there are no items.
template <class Items>
auto gather(const Items& items, std::span<const Index> chosen) {
  std::vector<std::remove_cvref_t<decltype(items[0])>> gathered;
  if (items.empty()) return gathered;
  gathered.reserve(chosen.size());
  for (const Index i : chosen) gathered.push_back(items[i]);
  return gathered;
}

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
