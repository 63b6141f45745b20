#include "roc/measures.hpp"

#include <algorithm>
#include <cstdint>

#include "kernels/order.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

std::vector<double> sorted(Values values) {
  std::vector<double> result(values.begin(), values.end());
  kernels::sort_ascending(result);
  return result;
}

std::vector<double> at_least(Values values, double floor) {
  std::vector<double> kept(values.size());
  std::size_t count = 0;
  for (const double value : values) {
    kept[count] = value;
    count += value >= floor ? 1 : 0;
  }
  kept.resize(count);
  return kept;
}

/// Twice the pairs in order plus the tied pairs. Two branch-free merges run side by side: one passes the
/// controls below each case, the other those not above it.
std::uint64_t doubled_wins(const std::vector<double>& cases, const std::vector<double>& controls) {
  struct Merge {
    std::size_t next_case = 0;
    std::size_t passed = 0;
    std::uint64_t wins = 0;
  } strict, tied;
  const auto running = [&](const Merge& m) {
    return m.next_case < cases.size() && m.passed < controls.size();
  };
  const auto step = [&](Merge& m, auto before) {
    const auto pass = static_cast<std::size_t>(before(controls[m.passed], cases[m.next_case]));
    m.wins += m.passed & (pass - 1);
    m.passed += pass;
    m.next_case += 1 - pass;
  };
  while (running(strict) && running(tied)) {
    step(strict, std::less<>());
    step(tied, std::less_equal<>());
  }
  while (running(strict)) step(strict, std::less<>());
  while (running(tied)) step(tied, std::less_equal<>());
  return strict.wins + tied.wins + (2 * cases.size() - strict.next_case - tied.next_case) * controls.size();
}

}  // namespace

double auc(const Scores& scores) {
  if (scores.weighted()) return partial_auc(scores, 0, 1);
  const std::uint64_t wins = doubled_wins(sorted(scores.cases.values), sorted(scores.controls.values));
  return static_cast<double>(wins) / static_cast<double>(2 * scores.cases.size() * scores.controls.size());
}

double partial_auc(const Scores& scores, double from, double to) {
  const double controls = scores.controls.mass();
  const auto area = [&](const Scores& top) {
    return RocCurve(top).pairs_between(from * controls, to * controls) / (scores.cases.mass() * controls);
  };
  if (scores.weighted()) return area(scores);
  const double floor = score_exceeding(scores.controls, to * controls);
  return area({{at_least(scores.cases.values, floor)}, {at_least(scores.controls.values, floor)}});
}

double standardised_partial_auc(double area, double from, double to) {
  const double chance = (to * to - from * from) / 2;
  return (1 + (area - chance) / (to - from - chance)) / 2;
}

double tpf_at(const Scores& scores, double fpf) {
  const double controls = scores.controls.mass();
  const double allowed = with_slack(fpf * controls);
  if (allowed >= controls) return 1;
  return mass_above(scores.cases, score_exceeding(scores.controls, allowed)) / scores.cases.mass();
}

double youden_index(const Scores& scores) {
  const RocCurve curve(scores);
  double best = 0;
  for (std::size_t point = 0; point < curve.points().size(); ++point)
    best = std::max(best, curve.youden_at(point));
  return best;
}

double score_exceeding(const ClassScores& scores, double mass) {
  if (scores.weights.empty()) {
    return kernels::select_descending(scores.values,
                                      std::min(static_cast<std::size_t>(mass), scores.size() - 1));
  }
  std::vector<std::uint32_t> order;
  kernels::order_ascending(scores.values, order);
  std::size_t place = order.size() - 1;
  for (double reached = scores.weights[order[place]]; place > 0 && reached <= mass;) {
    reached += scores.weights[order[--place]];
  }
  return scores.values[order[place]];
}

double mass_above(const ClassScores& scores, double threshold) {
  if (scores.weights.empty()) return static_cast<double>(kernels::count_above(scores.values, threshold));
  double mass = 0;
  for (std::size_t i = 0; i < scores.size(); ++i)
    mass += scores.values[i] > threshold ? scores.weights[i] : 0;
  return mass;
}

}  // namespace rocsmith
