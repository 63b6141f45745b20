#include "rocsmith/methods/registry.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/order.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

constexpr int trees_per_batch = 25;
constexpr int batches = 20;
constexpr double largest_leaf = 10;

using Rows = std::span<std::uint32_t>;

/// Every training value's rank among the distinct values of its marker.
struct Ranks {
  explicit Ranks(const Matrix& values) : of_row(values.rows(), values.cols()), distinct(values.cols()) {
    std::vector<std::uint32_t> order;
    for (Index j = 0; j < values.cols(); ++j) {
      kernels::order_ascending(column(values, j), order);
      for (const std::uint32_t row : order) {
        if (distinct[j].empty() || distinct[j].back() < values(row, j)) distinct[j].push_back(values(row, j));
        of_row(row, j) = static_cast<std::uint32_t>(distinct[j].size() - 1);
      }
    }
  }

  Eigen::Matrix<std::uint32_t, Eigen::Dynamic, Eigen::Dynamic> of_row;
  std::vector<std::vector<double>> distinct;
};

struct Mass {
  double cases = 0;
  double all = 0;

  void operator+=(const Mass& other) {
    cases += other.cases;
    all += other.all;
  }
};

/// A bit for each rank takes the place of a sort. A second level of bits marks the words in use, so that a
/// small node of a long table does not read them all.
class RankSet {
 public:
  explicit RankSet(std::size_t ranks) : words_(ranks / 64 + 1), in_use_(ranks / 4096 + 1) {}

  void insert(std::uint32_t rank) {
    words_[rank / 64] |= std::uint64_t{1} << (rank % 64);
    in_use_[rank / 4096] |= std::uint64_t{1} << (rank / 64 % 64);
  }

  /// Visits the ranks in ascending order, and leaves the set empty.
  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t group = 0; group < in_use_.size(); ++group) {
      for (std::uint64_t used = std::exchange(in_use_[group], 0); used != 0; used &= used - 1) {
        const std::size_t word = 64 * group + std::countr_zero(used);
        for (std::uint64_t bits = std::exchange(words_[word], 0); bits != 0; bits &= bits - 1)
          visit(64 * word + std::countr_zero(bits));
      }
    }
  }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> in_use_;
};

/// Grows trees, passing the rows to be scored down each as it grows, and sums their leaves.
class Grower {
 public:
  Grower(const Sample& training, const Matrix& all_values, const Ranks& ranks)
      : sums(Vector::Zero(all_values.rows())),
        votes(sums),
        training_(training),
        all_values_(all_values),
        ranks_(ranks),
        masses_(training.rows()),
        by_rank_(training.rows()),
        occupied_(training.rows()),
        markers_(training.marker_count()) {
    std::iota(markers_.begin(), markers_.end(), 0);
  }

  void grow(const Clusters& clusters, RandomStream random) {
    std::vector<std::uint32_t> draws;
    clusters.resample(random.fork("rows"), draws);
    std::vector<std::uint32_t> in_bag;
    std::vector<std::uint32_t> scored;
    for (std::uint32_t row = 0; row < all_values_.rows(); ++row) {
      const double mass =
          row < training_.rows() ? draws[clusters.of_row(row)] * weight_at(training_.weights(), row) : 0;
      (mass > 0 ? in_bag : scored).push_back(row);
      if (mass > 0) masses_[row] = {row < training_.cases() ? mass : 0, mass};
    }
    for (std::vector<std::pair<Rows, Rows>> open{{in_bag, scored}}; !open.empty();) {
      const auto [members, to_score] = open.back();
      open.pop_back();
      Mass whole;
      for (const std::uint32_t row : members) whole += masses_[row];
      // Even with no row to score, so that the random draws never depend on where held-out rows fall.
      const Split split = best_split(members, whole, random);
      if (split.marker < 0) {
        for (const std::uint32_t row : to_score) {
          sums[row] += whole.cases / whole.all;
          votes[row] += 1;
        }
        continue;
      }
      const std::size_t low_members = move_low_rows_first(members, split);
      const std::size_t low_to_score = move_low_rows_first(to_score, split);
      open.emplace_back(members.first(low_members), to_score.first(low_to_score));
      open.emplace_back(members.subspan(low_members), to_score.subspan(low_to_score));
    }
  }

  Vector sums;
  Vector votes;

 private:
  struct Split {
    Index marker = -1;
    double threshold = 0;
    double purity = 0;
  };

  [[nodiscard]] std::size_t move_low_rows_first(Rows rows, const Split& split) const {
    std::size_t low = 0;
    for (std::uint32_t& row : rows) {
      const bool is_low = all_values_(row, split.marker) <= split.threshold;
      std::swap(row, rows[low]);
      low += is_low ? 1 : 0;
    }
    return low;
  }

  Split best_split(Rows members, const Mass& whole, RandomStream& random) {
    Split best;
    if (whole.all <= largest_leaf + 1e-9 || whole.cases == 0 || whole.cases == whole.all) return best;
    const auto tried = static_cast<std::size_t>(std::sqrt(static_cast<double>(markers_.size())));
    for (std::size_t k = 0; k < tried; ++k) {
      std::swap(markers_[k], markers_[k + random.below(markers_.size() - k)]);
      try_marker(markers_[k], members, whole, best);
    }
    return best;
  }

  /// Gini's criterion at every gap.
  void try_marker(Index marker, Rows members, const Mass& whole, Split& best) {
    for (const std::uint32_t row : members) {
      const std::uint32_t rank = ranks_.of_row(row, marker);
      by_rank_[rank] += masses_[row];
      occupied_.insert(rank);
    }
    Mass low;
    std::size_t previous = 0;
    occupied_.drain([&](std::size_t rank) {
      const Mass high{whole.cases - low.cases, whole.all - low.all};
      const double purity = low.cases * low.cases * high.all + high.cases * high.cases * low.all;
      if (purity > best.purity * (1 + 1e-12) * low.all * high.all && low.all > 0) {
        const double below = ranks_.distinct[marker][previous];
        const double middle = std::midpoint(below, ranks_.distinct[marker][rank]);
        best = {marker, middle < ranks_.distinct[marker][rank] ? middle : below,
                purity / (low.all * high.all)};
      }
      low += std::exchange(by_rank_[rank], {});
      previous = rank;
    });
  }

  const Sample& training_;
  const Matrix& all_values_;
  const Ranks& ranks_;
  std::vector<Mass> masses_;
  std::vector<Mass> by_rank_;
  RankSet occupied_;
  std::vector<Index> markers_;
};

}  // namespace

BlackBoxScores forest_scores(const Sample& training, const Matrix& others, RandomStream random,
                             const Execution& execution) {
  Matrix all_values(training.rows() + others.rows(), training.marker_count());
  all_values << training.markers(), others;
  const Ranks ranks(training.markers());
  const Clusters clusters(training);
  Matrix sums(all_values.rows(), batches);
  Matrix votes(all_values.rows(), batches);
  execution.for_each(batches, [&](std::size_t batch) {
    Grower grower(training, all_values, ranks);
    for (int tree = 0; tree < trees_per_batch; ++tree) {
      execution.check_stop();
      grower.grow(clusters, random.fork(batch).fork(tree));
    }
    sums.col(static_cast<Index>(batch)) = grower.sums;
    votes.col(static_cast<Index>(batch)) = grower.votes;
  });
  // The only subject of a class is in every resample, and has no vote.
  const Vector scores = sums.rowwise().sum().cwiseQuotient(votes.rowwise().sum().cwiseMax(1));
  return {scores.head(training.rows()), scores.tail(others.rows())};
}

}  // namespace rocsmith
