#pragma once

#include "repeated/levels.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"

namespace rocsmith::repeated {

/// One for each series.
using SeriesAreas = std::array<Areas, 2>;

/// The clusters of one part of a partition. By default, none.
struct LeftOut {
  std::span<const std::uint32_t> part_of = {};
  std::uint32_t part = 0;

  [[nodiscard]] bool contains(std::size_t cluster) const {
    return !part_of.empty() && part_of[cluster] == part;
  }
};

/// The optimal weights and what they were found from.
struct OptimalFit {
  std::vector<FollowUpPattern> patterns;
  VarianceComponents components;
  /// The `subject` weights, unless `found`.
  PatternWeights weights;
  bool found = false;
  SeriesAreas subject_areas;
  SeriesAreas optimal_areas;
};

/// A study, sorted once, from which estimates can be made again and again in linear time. It
/// numbers the clusters pattern by pattern, so that the loops over their visits have predictable lengths.
class Estimator {
 public:
  explicit Estimator(const RepeatedStudy& study);

  [[nodiscard]] const std::vector<RankedSeries>& series() const { return series_; }
  [[nodiscard]] std::size_t clusters() const { return pattern_of_.size(); }
  [[nodiscard]] std::size_t place_in_study(std::size_t cluster) const { return place_in_study_[cluster]; }
  /// Two markers on the same subjects share their weights.
  [[nodiscard]] double weight(const PatternWeights& weights, std::size_t series, std::size_t cluster) const {
    return weights[pattern_of_[cluster]][design_ == RepeatedDesign::matched ? series : 0];
  }

  [[nodiscard]] LevelCurve curve(std::size_t series, const PatternWeights& weights,
                                 const LeftOut& left_out = {}) const;
  [[nodiscard]] OptimalFit fit(const RocWindow& window, const LeftOut& left_out = {}) const;

 private:
  [[nodiscard]] VarianceComponents components(const std::vector<LevelCurve>& curves,
                                              const LeftOut& left_out) const;

  RepeatedDesign design_;
  std::vector<Index> place_in_study_;
  std::vector<RankedSeries> series_;
  /// With no clusters counted.
  std::vector<FollowUpPattern> patterns_;
  std::vector<std::uint32_t> pattern_of_;
};

}  // namespace rocsmith::repeated
