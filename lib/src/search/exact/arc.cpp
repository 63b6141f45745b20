#include "search/exact/arc.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "kernels/dominance.hpp"
#include "kernels/order.hpp"

namespace rocsmith {
namespace {

using Order = std::vector<std::uint32_t>;

Order inverse(const Order& order) {
  Order ranks(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) ranks[order[place]] = place;
  return ranks;
}

template <class Key>
Order order_by(std::size_t size, Key key) {
  std::vector<double> keys(size);
  for (std::uint32_t i = 0; i < size; ++i) keys[i] = key(i);
  Order order;
  kernels::order_ascending(keys, order);
  return order;
}

/// Calls visit(run) for each run of two or more that share a key.
template <class Key, class Visit>
void for_each_tie(Order& order, Key key, Visit visit) {
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && key(order[end]) == key(order[first])) ++end;
    if (end - first > 1) visit(std::span(order).subspan(first, end - first));
  }
}

/// Walks the arc in one direction. Each point of `held` joins a list kept in order of end rank, so the
/// members that a later point of `seeking` overtakes are the last ones in it.
template <class Found>
void find_overtaken(const Arc& arc, const std::vector<double>& held, const std::vector<double>& seeking,
                    bool forwards, Found found) {
  const auto size = static_cast<std::uint32_t>(arc.size());
  std::vector<std::uint64_t> list(size + 1);  // Rank, then place; the first entry is a sentinel.
  std::size_t count = 1;
  for (std::uint32_t step = 0; step < size; ++step) {
    const std::uint32_t place = forwards ? step : size - 1 - step;
    const std::uint64_t rank = forwards ? arc.end_ranks[place] + 1 : size - arc.end_ranks[place];
    const std::uint64_t key = rank << 32U | place;
    if (seeking[place] > 0) {
      for (std::size_t k = count - 1; list[k] > key; --k) found(static_cast<std::uint32_t>(list[k]), place);
    }
    if (held[place] > 0) {
      std::size_t k = count++;
      for (; list[k - 1] > key; --k) list[k] = list[k - 1];
      list[k] = key;
    }
  }
}

/// Calls visit(case's place, control's place).
template <class Visit>
void for_each_crossing(const Arc& arc, Visit visit) {
  // Listing the smaller class keeps the list's own reordering cheaper than the crossings.
  const auto count = [](const std::vector<double>& masses) {
    return std::ranges::count_if(masses, [](double mass) { return mass > 0; });
  };
  const bool hold_cases = count(arc.cases) < count(arc.controls);
  for (const bool forwards : {true, false}) {
    if (hold_cases) {
      find_overtaken(arc, arc.cases, arc.controls, forwards, visit);
    } else {
      find_overtaken(arc, arc.controls, arc.cases, forwards,
                     [&](std::uint32_t held, std::uint32_t seeker) { visit(seeker, held); });
    }
  }
}

}  // namespace

Direction Direction::at(int quadrant, double along) {
  const double sign = quadrant < 2 ? 1 : -1;
  if (quadrant % 2 == 0) return {sign * (1 - along), sign * along};
  return {-sign * along, sign * (1 - along)};
}

Plane::Plane(const Scores& u, const Scores& v, Values rounding, bool mirrored) {
  const std::size_t cases = u.cases.size();
  const double sign = mirrored ? -1 : 1;
  std::vector<Point> rows(rounding.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_case = i < cases;
    const std::size_t k = is_case ? i : i - cases;
    const ClassScores& first = is_case ? u.cases : u.controls;
    const double weight = weight_at(first.weights, k);
    rows[i] = {sign * first.values[k], sign * (is_case ? v.cases : v.controls).values[k], rounding[i],
               is_case != mirrored ? weight : 0, is_case != mirrored ? 0 : weight};
  }
  const auto u_of = [&](std::uint32_t i) { return rows[i].u; };
  Order order = order_by(rows.size(), u_of);
  for_each_tie(order, u_of, [&](std::span<std::uint32_t> run) {
    std::ranges::sort(run, {}, [&](std::uint32_t i) { return rows[i].v; });
  });
  points_.reserve(rows.size());
  for (const std::uint32_t i : order) {
    if (points_.empty() || points_.back().u != rows[i].u || points_.back().v != rows[i].v) {
      points_.push_back(rows[i]);
    } else {
      points_.back().cases += rows[i].cases;
      points_.back().controls += rows[i].controls;
    }
  }
  by_v_ = order_by(points_.size(), [&](std::uint32_t i) { return points_[i].v; });
}

Arc Plane::quadrant(int quadrant) const {
  // Ties on an axis are broken as they are just inside the quadrant.
  Order by_u(points_.size());
  std::iota(by_u.begin(), by_u.end(), 0);
  Order by_v = by_v_;
  const bool odd = quadrant % 2 == 1;
  if (odd) {
    for_each_tie(
        by_u, [&](std::uint32_t i) { return points_[i].u; }, std::ranges::reverse);
    for_each_tie(
        by_v, [&](std::uint32_t i) { return points_[i].v; }, std::ranges::reverse);
  }
  if (quadrant == 0 || quadrant == 3) std::ranges::reverse(by_u);
  if (quadrant < 2) std::ranges::reverse(by_v);

  const Order end_ranks = inverse(odd ? by_u : by_v);
  const std::size_t size = points_.size();
  Arc arc{quadrant,
          0,
          1,
          std::move(odd ? by_v : by_u),
          Order(size),
          std::vector<double>(size),
          std::vector<double>(size),
          std::vector<double>(size)};
  double above = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const Point& point = points_[arc.points[i]];
    arc.end_ranks[i] = end_ranks[arc.points[i]];
    arc.cases[i] = point.cases;
    arc.controls[i] = point.controls;
    arc.above[i] = above;
    above += point.controls;
  }
  return arc;
}

Arc Plane::part(int quadrant, double from, double to) const {
  Arc arc = this->quadrant(quadrant);
  if (from > 0) arc = split(arc, from).second;
  return to < 1 ? split(arc, to).first : arc;
}

std::pair<Arc, Arc> Plane::split(const Arc& arc, double middle) const {
  const Direction direction = Direction::at(arc.quadrant, middle);
  const Order order =
      order_by(arc.size(), [&](std::uint32_t i) { return -direction.score(points_[arc.points[i]]); });

  std::pair<Arc, Arc> halves(arc, arc);
  auto& [first, second] = halves;
  first.to = second.from = middle;
  std::vector<double> above_and_gone(arc.size());
  double above = 0;
  for (std::size_t i = 0; i < arc.size(); ++i) {
    above_and_gone[i] = arc.above[i] - above;
    above += arc.controls[i];
  }
  above = 0;
  for (std::uint32_t place = 0; place < arc.size(); ++place) {
    const std::uint32_t i = order[place];
    first.end_ranks[i] = place;
    second.points[place] = arc.points[i];
    second.end_ranks[place] = arc.end_ranks[i];
    second.cases[place] = arc.cases[i];
    second.controls[place] = arc.controls[i];
    second.above[place] = above_and_gone[i] + above;
    above += arc.controls[i];
  }
  return halves;
}

Exchanges exchanges_in(const Arc& arc) {
  Exchanges exchanges{std::vector<double>(arc.size()), std::vector<double>(arc.size())};
  kernels::mass_before_in_both(arc.end_ranks, arc.controls, exchanges.falling);
  std::vector<double> above_at_end(arc.size());
  for (std::size_t i = 0; i < arc.size(); ++i) above_at_end[arc.end_ranks[i]] = arc.controls[i];
  std::exclusive_scan(above_at_end.begin(), above_at_end.end(), above_at_end.begin(), 0.0);
  double above_at_start = 0;
  for (std::size_t i = 0; i < arc.size(); ++i) {
    const double throughout = exchanges.falling[i];
    exchanges.falling[i] = above_at_start - throughout;
    exchanges.rising[i] = above_at_end[arc.end_ranks[i]] - throughout;
    above_at_start += arc.controls[i];
  }
  return exchanges;
}

void drop_bystanders(Arc& arc) {
  const std::size_t size = arc.size();
  // By end rank: first whether the point stays, then its new rank.
  Order stays(size + 1);
  std::uint32_t lowest_case_before = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint32_t rank = arc.end_ranks[i];
    const auto is_case = static_cast<std::uint32_t>(arc.cases[i] > 0);
    stays[rank] = is_case | static_cast<std::uint32_t>(rank < lowest_case_before);
    lowest_case_before = std::max(lowest_case_before, rank * is_case);
  }
  std::uint32_t highest_case_after = std::numeric_limits<std::uint32_t>::max();
  for (std::size_t i = size; i-- > 0;) {
    const std::uint32_t rank = arc.end_ranks[i];
    const auto is_case = static_cast<std::uint32_t>(arc.cases[i] > 0);
    const auto passes = stays[rank] | static_cast<std::uint32_t>(rank > highest_case_after);
    stays[rank] = is_case | (passes & static_cast<std::uint32_t>(arc.controls[i] > 0));
    highest_case_after = std::min(highest_case_after, rank | (is_case - 1));
  }
  std::exclusive_scan(stays.begin(), stays.end(), stays.begin(), 0U);
  if (stays.back() == size) return;

  std::size_t kept = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint32_t rank = arc.end_ranks[i];
    arc.points[kept] = arc.points[i];
    arc.end_ranks[kept] = stays[rank];
    arc.cases[kept] = arc.cases[i];
    arc.controls[kept] = arc.controls[i];
    arc.above[kept] = arc.above[i];
    kept += stays[rank + 1] - stays[rank];
  }
  arc.points.resize(kept);
  arc.end_ranks.resize(kept);
  arc.cases.resize(kept);
  arc.controls.resize(kept);
  arc.above.resize(kept);
}

std::vector<Crossing> crossings_in(const Arc& arc) {
  std::vector<Crossing> crossings;
  crossings.reserve(4 * arc.size());
  for_each_crossing(arc, [&](std::uint32_t i, std::uint32_t j) { crossings.push_back({i, j}); });
  return crossings;
}

double greatest_gain_in(const Arc& arc, const Plane& plane, std::size_t bins) {
  const Direction start = Direction::at(arc.quadrant, arc.from);
  const Direction end = Direction::at(arc.quadrant, arc.to);
  struct Track {
    double start;
    double fall;
  };
  std::vector<Track> tracks(arc.size());
  for (std::size_t i = 0; i < arc.size(); ++i) {
    const Point& point = plane.point(arc.points[i]);
    tracks[i] = {start.score(point), start.score(point) - end.score(point)};
  }
  // For each bin, the pairs lost and the pairs gained.
  std::vector<std::array<double, 2>> changes(bins + 1);
  const auto last = static_cast<double>(bins);
  for_each_crossing(arc, [&](std::uint32_t i, std::uint32_t j) {
    const double along = last * (tracks[i].start - tracks[j].start) / (tracks[i].fall - tracks[j].fall);
    changes[static_cast<std::size_t>(static_cast<int>(std::min(last, std::max(0.0, along))))]
           [j < i ? 1 : 0] += arc.cases[i] * arc.controls[j];
  });
  // Rounding may have put a crossing in the next bin, so each bin has its neighbours' gains too.
  double gained = changes[0][1];
  double greatest = gained;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    gained += changes[bin + 1][1] - (bin > 1 ? changes[bin - 2][0] : 0);
    greatest = std::max(greatest, gained);
  }
  return greatest;
}

}  // namespace rocsmith
