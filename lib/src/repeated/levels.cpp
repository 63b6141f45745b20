#include "repeated/levels.hpp"

#include <algorithm>

#include "kernels/order.hpp"

namespace rocsmith::repeated {

RankedSeries::RankedSeries(const MarkerSeries& series, std::span<const Index> cluster_order)
    : at_progression_(series.histories.size(), none) {
  std::vector<double> values;
  for (const Index cluster : cluster_order) {
    const MarkerHistory& history = series.histories[cluster];
    values.insert(values.end(), history.progression_free.begin(), history.progression_free.end());
    start_.push_back(values.size());
  }
  free_.resize(values.size());
  std::vector<std::uint32_t> progressors;
  for (std::size_t cluster = 0; cluster < clusters(); ++cluster) {
    if (const auto& value = series.histories[cluster_order[cluster]].at_progression) {
      values.push_back(*value);
      progressors.push_back(cluster);
    }
  }
  std::vector<std::uint32_t> order;
  kernels::order_ascending(values, order);

  enum class Kind { controls, cases, mixed };
  const auto kind_at = [&](std::size_t place) {
    return order[place] < free_.size() ? Kind::controls : Kind::cases;
  };
  Kind previous = Kind::mixed;
  for (std::size_t end = order.size(), begin = end; end > 0; end = begin) {
    Kind kind = kind_at(end - 1);
    for (; begin > 0 && values[order[begin - 1]] == values[order[end - 1]]; --begin) {
      if (kind_at(begin - 1) != kind) kind = Kind::mixed;
    }
    if (kind == Kind::mixed || kind != previous) ++levels_;
    previous = kind;
    for (std::size_t place = begin; place < end; ++place) {
      const std::size_t i = order[place];
      (i < free_.size() ? free_[i] : at_progression_[progressors[i - free_.size()]]) = levels_ - 1;
    }
  }
}

void LevelCurve::accumulate() {
  pairs_above_.resize(above_.size());
  Totals totals;
  double pairs = 0;
  for (std::size_t next = 1; next < above_.size(); ++next) {
    const Totals here = above_[next];
    pairs_above_[next] = pairs += here.controls * (totals.cases + here.cases / 2);
    above_[next] = totals = {totals.cases + here.cases, totals.controls + here.controls};
  }
}

LevelCurve::Totals LevelCurve::totals_before(std::size_t level, const Contribution& without) const {
  const auto visits = std::ranges::lower_bound(without.levels, level) - without.levels.begin();
  return {above_[level].cases - (without.at_progression < level ? 1 : 0),
          above_[level].controls - without.weight * static_cast<double>(visits)};
}

double LevelCurve::pairs_before(std::size_t level, const Contribution& without) const {
  const std::uint32_t own_case = without.at_progression;
  double pairs = pairs_above_[level];
  if (own_case < level) pairs -= above_[level].controls - controls_above(own_case);
  for (const std::uint32_t visit : without.levels) {
    if (visit >= level) break;
    // Its pair with the subject's own progression value has been taken off already.
    const double own_pair = own_case < visit ? 1 : (own_case == visit ? 0.5 : 0);
    pairs -= without.weight * (cases_above(visit) - own_pair);
  }
  return pairs;
}

double LevelCurve::pairs_up_to(double controls, const Contribution& without) const {
  std::size_t level = 0;
  for (std::size_t end = above_.size() - 1; end - level > 1;) {
    const std::size_t middle = (level + end) / 2;
    (totals_before(middle, without).controls <= controls ? level : end) = middle;
  }
  const Totals before = totals_before(level, without);
  const Totals after = totals_before(level + 1, without);
  const double whole_width = after.controls - before.controls;
  const double width = std::min(controls - before.controls, whole_width);
  const double pairs = pairs_before(level, without);
  if (width <= 0) return pairs;
  return pairs + width * (before.cases + (after.cases - before.cases) * width / (2 * whole_width));
}

Areas LevelCurve::areas(const RocWindow& window, const Contribution& without) const {
  const std::size_t levels = above_.size() - 1;
  const Totals all = totals_before(levels, without);
  const double pairs = all.cases * all.controls;
  const double within =
      pairs_up_to(window.to * all.controls, without) - pairs_up_to(window.from * all.controls, without);
  return {std::clamp(pairs_before(levels, without) / pairs, 0.0, 1.0),
          std::clamp(within / pairs, 0.0, window.to - window.from)};
}

}  // namespace rocsmith::repeated
