#pragma once

#include <cstdint>
#include <vector>

#include "rocsmith/repeated/study.hpp"
#include "rocsmith/roc/target.hpp"

// One sort serves every refit: values become levels, and a curve is then a running sum over the levels.
namespace rocsmith::repeated {

/// A series with each value replaced by its level, 0 being the highest. Neighbouring values share a level if
/// they are all of one kind, since neither the polygon nor any comparison depends on their order.
class RankedSeries {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Its cluster i is the series' `cluster_order[i]`.
  RankedSeries(const MarkerSeries& series, std::span<const Index> cluster_order);

  [[nodiscard]] std::size_t levels() const { return levels_; }
  [[nodiscard]] std::size_t clusters() const { return at_progression_.size(); }
  /// In the order of the visits.
  [[nodiscard]] std::span<const std::uint32_t> progression_free(std::size_t cluster) const {
    return {free_.data() + start_[cluster], free_.data() + start_[cluster + 1]};
  }
  [[nodiscard]] std::uint32_t at_progression(std::size_t cluster) const { return at_progression_[cluster]; }
  [[nodiscard]] bool progresses(std::size_t cluster) const { return at_progression_[cluster] != none; }

 private:
  std::size_t levels_ = 0;
  std::vector<std::uint32_t> start_{0};
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> at_progression_;
};

struct Areas {
  double full = 0;
  double partial = 0;
};

/// One subject's share of a curve.
struct Contribution {
  /// The levels of its progression-free visits, in rising order, and the weight of each one.
  std::span<const std::uint32_t> levels = {};
  double weight = 0;
  std::uint32_t at_progression = RankedSeries::none;
};

/// The weighted ROC polygon of a series.
class LevelCurve {
 public:
  /// `weight_of(cluster)` is shared among that subject's progression-free visits, and need not sum to 1. A
  /// negative one leaves the subject out altogether.
  template <class WeightOf>
  LevelCurve(const RankedSeries& series, WeightOf weight_of) : above_(series.levels() + 1) {
    for (std::size_t cluster = 0; cluster < series.clusters(); ++cluster) {
      const double weight = weight_of(cluster);
      if (weight < 0) continue;
      const auto visits = series.progression_free(cluster);
      for (const std::uint32_t level : visits)
        above_[level + 1].controls += weight / static_cast<double>(visits.size());
      if (series.progresses(cluster)) ++above_[series.at_progression(cluster) + 1].cases;
    }
    accumulate();
  }

  [[nodiscard]] double cases() const { return above_.back().cases; }
  [[nodiscard]] double controls() const { return above_.back().controls; }
  [[nodiscard]] double auc() const { return pairs_above_.back() / (cases() * controls()); }
  /// U: the share of progression values above a level, ties counting half.
  [[nodiscard]] double share_of_cases_above(std::size_t level) const { return cases_above(level) / cases(); }
  /// V: the weighted share of progression-free values below a level, ties counting half.
  [[nodiscard]] double share_of_controls_below(std::size_t level) const {
    return 1 - controls_above(level) / controls();
  }

  /// The areas as they would be `without` one subject, in time that grows with that subject's visits and only
  /// with the logarithm of the others'.
  [[nodiscard]] Areas areas(const RocWindow& window, const Contribution& without = {}) const;

 private:
  struct Totals {
    double cases = 0;
    double controls = 0;
  };

  void accumulate();
  [[nodiscard]] double cases_above(std::size_t level) const {
    return (above_[level].cases + above_[level + 1].cases) / 2;
  }
  [[nodiscard]] double controls_above(std::size_t level) const {
    return (above_[level].controls + above_[level + 1].controls) / 2;
  }
  [[nodiscard]] Totals totals_before(std::size_t level, const Contribution& without) const;
  [[nodiscard]] double pairs_before(std::size_t level, const Contribution& without) const;
  [[nodiscard]] double pairs_up_to(double controls, const Contribution& without) const;

  /// Strictly above each level, and then the totals.
  std::vector<Totals> above_;
  /// The area up to each of those points, in pairs.
  std::vector<double> pairs_above_;
};

}  // namespace rocsmith::repeated
