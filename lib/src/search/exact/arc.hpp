#pragma once

#include <cstdint>
#include <vector>

#include "rocsmith/roc/target.hpp"

// The geometry of a two-score search. A position s in [0, 4) names the direction (1 - t) e[q] + t e[q + 1],
// with q = floor(s), t = s - q and e = (1,0), (0,1), (-1,0), (0,-1). Within a quadrant every score is linear
// in t, so two points change order at most once, and do so inside an arc only if their order differs at its
// two ends.
namespace rocsmith {

/// All the rows that share both scores.
struct Point {
  double u;
  double v;
  double rounding;
  double cases;
  double controls;
};

struct Direction {
  double u;
  double v;

  static Direction at(int quadrant, double along);
  [[nodiscard]] double score(const Point& point) const { return u * point.u + v * point.v; }
};

/// A part of one quadrant, with the points that still matter there, from the highest at its start down.
struct Arc {
  int quadrant = 0;
  double from = 0;
  double to = 1;

  std::vector<std::uint32_t> points;
  /// Each point's place at the arc's end.
  std::vector<std::uint32_t> end_ranks;
  /// Zero for a point whose cases no longer matter.
  std::vector<double> cases;
  std::vector<double> controls;
  /// The controls above each point at the start, those that have left the arc included.
  std::vector<double> above;

  [[nodiscard]] std::size_t size() const { return points.size(); }
};

/// How many of the controls above each point at the start fall below it by the end, and the reverse.
struct Exchanges {
  std::vector<double> falling;
  std::vector<double> rising;
};

/// A control passing a case. Both are places in the arc.
struct Crossing {
  std::uint32_t case_place;
  std::uint32_t control_place;
};

class Plane {
 public:
  /// With `mirrored`, the classes are swapped and the scores negated.
  Plane(const Scores& u, const Scores& v, Values rounding, bool mirrored);

  [[nodiscard]] const Point& point(std::uint32_t index) const { return points_[index]; }
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }

  [[nodiscard]] Arc quadrant(int quadrant) const;
  [[nodiscard]] std::pair<Arc, Arc> split(const Arc& arc, double middle) const;
  /// A part of a quadrant, with all the points.
  [[nodiscard]] Arc part(int quadrant, double from, double to) const;

 private:
  std::vector<Point> points_;        // By u, then v.
  std::vector<std::uint32_t> by_v_;  // By v, then u.
};

Exchanges exchanges_in(const Arc& arc);

/// Removes the points that hold no case that matters, and no control that passes one.
void drop_bystanders(Arc& arc);

std::vector<Crossing> crossings_in(const Arc& arc);

/// A bound on how many more pairs are in the right order anywhere in the arc than at its start. It bins the
/// crossings, which takes far less time than sorting them.
double greatest_gain_in(const Arc& arc, const Plane& plane, std::size_t bins);

}  // namespace rocsmith
