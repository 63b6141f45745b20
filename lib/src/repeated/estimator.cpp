#include "repeated/estimator.hpp"

#include <algorithm>
#include <map>

namespace rocsmith::repeated {
namespace {

/// A ratio of two sums, which is 0 if there was nothing to add.
class Mean {
 public:
  void add(double sum, double count) {
    sum_ += sum;
    count_ += count;
  }
  [[nodiscard]] double value() const { return count_ > 0 ? sum_ / count_ : 0; }

 private:
  double sum_ = 0;
  double count_ = 0;
};

/// One subject's U and V, less the area.
struct Residuals {
  double visits = 0;
  double u_sum = 0;
  double u_squares = 0;
  double progressions = 0;
  double v = 0;
};

struct Placements {
  const RankedSeries& series;
  const LevelCurve& curve;
  double auc = curve.auc();

  [[nodiscard]] double u(std::size_t cluster, std::size_t visit) const {
    return curve.share_of_cases_above(series.progression_free(cluster)[visit]) - auc;
  }
  [[nodiscard]] double v(std::size_t cluster) const {
    return curve.share_of_controls_below(series.at_progression(cluster)) - auc;
  }
};

/// Those of `first`, minus those of `second` if there is one.
Residuals residuals_of(std::size_t cluster, const Placements& first, const Placements* second) {
  const std::size_t visits = first.series.progression_free(cluster).size();
  Residuals residuals{static_cast<double>(visits)};
  for (std::size_t visit = 0; visit < visits; ++visit) {
    const double u = first.u(cluster, visit) - (second != nullptr ? second->u(cluster, visit) : 0);
    residuals.u_sum += u;
    residuals.u_squares += u * u;
  }
  if (first.series.progresses(cluster)) {
    residuals.progressions = 1;
    residuals.v = first.v(cluster) - (second != nullptr ? second->v(cluster) : 0);
  }
  return residuals;
}

struct WithinSums {
  Mean suu, cuu, cuv, svv;

  void add(const Residuals& own) {
    suu.add(own.u_squares, own.visits);
    cuu.add(own.u_sum * own.u_sum - own.u_squares, own.visits * (own.visits - 1));
    cuv.add(own.u_sum * own.v, own.visits * own.progressions);
    svv.add(own.v * own.v, own.progressions);
  }
  [[nodiscard]] VarianceComponents::Within means() const {
    return {suu.value(), std::clamp(cuu.value(), 0.0, suu.value()), cuv.value(), svv.value()};
  }
};

struct BetweenSums {
  Mean kuu, k12, k21, kvv;

  void add(const Residuals& first, const Residuals& second) {
    kuu.add(first.u_sum * second.u_sum, first.visits * second.visits);
    k12.add(first.u_sum * second.v, first.visits * second.progressions);
    k21.add(second.u_sum * first.v, second.visits * first.progressions);
    kvv.add(first.v * second.v, first.progressions * second.progressions);
  }
  [[nodiscard]] VarianceComponents::Between means() const {
    return {kuu.value(), k12.value(), k21.value(), kvv.value()};
  }
};

}  // namespace

Estimator::Estimator(const RepeatedStudy& study) : design_(study.design) {
  std::map<std::pair<std::array<int, 2>, std::array<bool, 2>>, std::vector<Index>> by_pattern;
  for (Index cluster = 0; cluster < std::ssize(study.series.front().histories); ++cluster) {
    FollowUpPattern pattern;
    for (std::size_t g = 0; g < (design_ == RepeatedDesign::matched ? 2U : 1U); ++g) {
      const MarkerHistory& history = study.series[g].histories[cluster];
      pattern.visits[g] = static_cast<int>(history.progression_free.size());
      pattern.progresses[g] = history.at_progression.has_value();
    }
    by_pattern[{pattern.visits, pattern.progresses}].push_back(cluster);
  }
  for (const auto& [pattern, members] : by_pattern) {
    place_in_study_.insert(place_in_study_.end(), members.begin(), members.end());
    pattern_of_.resize(place_in_study_.size(), patterns_.size());
    patterns_.push_back({pattern.first, pattern.second});
  }
  for (const MarkerSeries& each : study.series) series_.emplace_back(each, place_in_study_);
}

LevelCurve Estimator::curve(std::size_t series, const PatternWeights& weights,
                            const LeftOut& left_out) const {
  return {series_[series], [&](std::size_t cluster) {
            return left_out.contains(cluster) ? -1 : weight(weights, series, cluster);
          }};
}

VarianceComponents Estimator::components(const std::vector<LevelCurve>& curves,
                                         const LeftOut& left_out) const {
  const Placements first{series_.front(), curves.front()};
  const Placements second{series_.back(), curves.back()};
  std::array<WithinSums, 2> within;
  BetweenSums between;
  for (std::size_t cluster = 0; cluster < clusters(); ++cluster) {
    if (left_out.contains(cluster)) continue;
    const Residuals own = residuals_of(cluster, first, design_ == RepeatedDesign::paired ? &second : nullptr);
    within[0].add(own);
    if (design_ != RepeatedDesign::matched) continue;
    const Residuals partner = residuals_of(cluster, second, nullptr);
    within[1].add(partner);
    between.add(own, partner);
  }
  if (design_ != RepeatedDesign::matched) return {{within[0].means()}};
  return {{within[0].means(), within[1].means()}, between.means()};
}

OptimalFit Estimator::fit(const RocWindow& window, const LeftOut& left_out) const {
  OptimalFit fit;
  fit.patterns = patterns_;
  for (std::size_t cluster = 0; cluster < clusters(); ++cluster) {
    if (!left_out.contains(cluster)) ++fit.patterns[pattern_of_[cluster]].clusters;
  }
  fit.weights = plain_weights(fit.patterns, WeightScheme::subject);
  std::vector<LevelCurve> curves;
  for (std::size_t s = 0; s < series_.size(); ++s) {
    curves.push_back(curve(s, fit.weights, left_out));
    fit.subject_areas[s] = curves.back().areas(window);
  }
  fit.components = components(curves, left_out);
  if (auto best = WeightVariance(fit.components, fit.patterns).minimiser()) {
    fit.weights = std::move(*best);
    fit.found = true;
  }
  for (std::size_t s = 0; s < series_.size(); ++s)
    fit.optimal_areas[s] = curve(s, fit.weights, left_out).areas(window);
  return fit;
}

}  // namespace rocsmith::repeated
