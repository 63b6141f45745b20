#include <cmath>
#include <numbers>

#include "search/annealing.hpp"

namespace rocsmith {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

Vector direction_at(double angle) { return Vector{{std::cos(angle), std::sin(angle)}}; }
double angle_of(const Vector& direction) { return std::atan2(direction[1], direction[0]); }

/// The values found so far, by angle.
class Scan {
 public:
  struct Probe {
    double angle;
    double value;
  };
  struct Place {
    Probe before;
    Probe here;
    Probe after;
  };

  void add(double angle, double value) {
    angle -= full_turn * std::floor(angle / full_turn);
    probes_.insert(std::ranges::upper_bound(probes_, angle, {}, &Probe::angle), {angle, value});
  }

  [[nodiscard]] std::int64_t size() const { return std::ssize(probes_); }

  /// The best probes with their neighbours, whose angles run on past either end of the circle.
  [[nodiscard]] std::vector<Place> best(int count) const {
    std::vector<Place> places;
    places.reserve(probes_.size());
    for (std::size_t k = 0; k < probes_.size(); ++k) {
      places.push_back(
          {k > 0 ? probes_[k - 1] : Probe{probes_.back().angle - full_turn, probes_.back().value}, probes_[k],
           k + 1 < probes_.size() ? probes_[k + 1] : Probe{probes_[0].angle + full_turn, probes_[0].value}});
    }
    std::ranges::partial_sort(places, places.begin() + count, std::greater<>(),
                              [](const Place& place) { return place.here.value; });
    places.resize(count);
    return places;
  }

 private:
  std::vector<Probe> probes_;
};

}  // namespace

LocalOptimum climb_circle(const Design& design, const Metric& metric, const Objective& objective,
                          const Annealing& plan, const Execution& execution) {
  Landscape landscape(design, metric, objective, execution);
  Scan scan;
  const auto probe = [&](double angle) {
    scan.add(angle, landscape.value(direction_at(angle), plan.bandwidth));
  };
  // Turned a little, since on the discriminant itself scores can tie on paper.
  const double origin = angle_of(discriminant_direction(design, metric)) + 1e-3;
  const int spokes = 4 + 2 * plan.starts;
  for (int k = 0; k < spokes; ++k) probe(origin + full_turn * k / spokes);
  // A marker with many ties has a narrow peak where the other only breaks them.
  for (const Index j : {0, 1}) {
    for (const double sign : {1.0, -1.0}) probe(angle_of(metric.whiten(sign * Vector::Unit(2, j))));
  }

  // The rounds are limited because, where the objective is flat, the best angles may never get close
  // together.
  for (int round = 0; round < 40; ++round) {
    std::vector<double> middles;
    for (const auto& [before, here, after] : scan.best(plan.starts)) {
      if (here.angle - before.angle > plan.bandwidth) middles.push_back((before.angle + here.angle) / 2);
      if (after.angle - here.angle > plan.bandwidth) middles.push_back((here.angle + after.angle) / 2);
    }
    if (middles.empty()) break;
    std::ranges::sort(middles);
    middles.erase(std::unique(middles.begin(), middles.end()), middles.end());
    std::ranges::for_each(middles, probe);
  }

  LocalOptimum best{direction_at(origin), -HUGE_VAL};
  std::int64_t evaluations = scan.size();
  int climbs_left = 2;
  for (const auto& [before, here, after] : scan.best(plan.starts)) {
    if (here.value < std::max(before.value, after.value) || climbs_left-- <= 0) continue;
    LocalOptimum found = landscape.climb(direction_at(here.angle), plan.bandwidth,
                                         {plan.algorithm, 1e-10, plan.bandwidth / 3});
    evaluations += found.evaluations;
    if (found.value > best.value) best = std::move(found);
  }
  best.evaluations = evaluations;
  return best;
}

}  // namespace rocsmith
