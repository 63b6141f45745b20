#include "search/exact/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/order.hpp"
#include "roc/window_credit.hpp"

namespace rocsmith {
namespace {

struct Node {
  Arc arc;
  /// The credit of the cases that have left the arc.
  double settled = 0;
  double bound = 0;
  double at_start = 0;
  bool flat = false;
  /// At least the number of crossings.
  double crossings = 0;
  /// Its crossings, or those of an arc that holds it, were binned and may reach the best.
  bool binned = false;
};

class Sweep {
 public:
  Sweep(const Plane& plane, const RankObjective& objective, double floor, const Execution& execution)
      : plane_(plane), objective_(objective), execution_(execution) {
    result_.value = floor;
    double cases = 0;
    for (const Point& point : plane.points()) {
      cases += point.cases;
      controls_ += point.controls;
      lightest_control_ = std::min(lightest_control_, point.controls > 0 ? point.controls : HUGE_VAL);
    }
    if (const auto window = objective.window()) {
      is_whole_ = window->is_whole();
      credit_.emplace(*window, controls_);
      unit_ = cases * credit_->unit();
    }
  }

  SweepResult run(std::span<const int> quadrants) {
    std::vector<Node> roots;
    for (const int quadrant : quadrants) shelve(roots.emplace_back(assess(plane_.quadrant(quadrant), 0)));
    std::ranges::stable_sort(roots, std::greater<>(), &Node::bound);
    for (Node& root : roots) explore(std::move(root));
    std::ranges::sort(result_.pieces, {}, [](const Piece& piece) { return std::pair(piece.from, piece.to); });
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool reaches_best(double value) const { return value >= result_.value - same_value; }
  [[nodiscard]] double tied(const Arc& arc, std::size_t place) const { return arc.controls[place]; }

  void record(double value, int quadrant, double from, double to) {
    if (!reaches_best(value)) return;
    if (value > result_.value + same_value || result_.pieces.empty()) {
      result_.pieces.clear();
      result_.value = value;
    }
    result_.pieces.push_back({quadrant + from, quadrant + to});
  }

  /// For an objective that is not a window's: its value with `above(place)` controls above each case.
  template <class Above>
  double whole_value(const Arc& arc, Above above) {
    placements_.clear();
    for (std::size_t i = 0; i < arc.size(); ++i) {
      if (arc.cases[i] > 0) placements_.push_back({above(i), tied(arc, i), arc.cases[i]});
    }
    return objective_.value_of_placements(placements_, controls_);
  }

  /// The bound lets every falling control fall, and no rising one rise.
  Node assess(Arc source, double settled) {
    ++result_.evaluations;
    Node node{std::move(source), settled};
    Arc& arc = node.arc;
    const Exchanges exchanges = exchanges_in(arc);
    const auto best_above = [&](std::size_t i) { return arc.above[i] - exchanges.falling[i]; };
    const auto worst_above = [&](std::size_t i) { return arc.above[i] + exchanges.rising[i]; };
    if (credit_) {
      const WindowCredit credit = *credit_;
      double bound = 0;
      double at_start = 0;
      double newly_settled = 0;
      for (std::size_t i = 0; i < arc.size(); ++i) {
        const double cases = arc.cases[i];
        if (cases == 0) continue;
        const double best = credit(best_above(i), tied(arc, i));
        bound += cases * best;
        at_start += cases * credit(arc.above[i], tied(arc, i));
        const bool stays = best > credit(worst_above(i), tied(arc, i));
        newly_settled += stays ? 0 : cases * best;
        arc.cases[i] = stays ? cases : 0;
      }
      node.settled += newly_settled;
      node.bound = (settled + bound) / unit_;
      node.at_start = (settled + at_start) / unit_;
      node.flat = bound == newly_settled && std::ranges::max(arc.cases) == 0;
    } else {
      node.bound = whole_value(arc, best_above);
      if (!reaches_best(node.bound)) return node;
      node.at_start = whole_value(arc, [&](std::size_t i) { return arc.above[i]; });
      node.flat = node.at_start == node.bound && whole_value(arc, worst_above) == node.bound;
    }
    if (!reaches_best(node.bound)) return node;
    const double most_mass = lightest_control_ * static_cast<double>(arc.size());
    for (std::size_t i = 0; i < arc.size(); ++i) {
      node.crossings +=
          arc.cases[i] > 0 ? std::min(most_mass, exchanges.falling[i] + exchanges.rising[i]) : 0;
    }
    node.crossings /= lightest_control_;
    return node;
  }

  /// Keeping a waiting arc at every level would take n log n memory. Only those near the leaves, which are
  /// most of the arcs, keep their points; the others get them again when their turn comes.
  static void shelve(Node& node) {
    const auto size = static_cast<double>(node.arc.size());
    if (size > 30'000 && node.crossings > 32 * size)
      node.arc = {node.arc.quadrant, node.arc.from, node.arc.to, {}, {}, {}, {}, {}};
  }

  void explore(Node node) {
    if (!reaches_best(node.bound)) return;
    if (node.arc.size() == 0 && !node.flat)
      node = assess(plane_.part(node.arc.quadrant, node.arc.from, node.arc.to), 0);
    const double width = node.arc.to - node.arc.from;
    if (node.flat) return record(node.bound, node.arc.quadrant, node.arc.from, node.arc.to);
    execution_.check_stop();
    drop_bystanders(node.arc);
    if (is_whole_ && !node.binned && width > 1e-6 && node.crossings > 200 &&
        node.crossings <= 32.0 * static_cast<double>(node.arc.size())) {
      const auto bins = static_cast<std::size_t>(std::min(2048.0, node.crossings / 4));
      if (!reaches_best(node.at_start + greatest_gain_in(node.arc, plane_, bins) / unit_ + 1e-12)) return;
      node.binned = true;
    }
    // Listing a few crossings for each point costs as much as one more split. Without a window, each costs
    // more.
    const bool lists_cheaply = credit_ || width < 1e-9;
    if (node.crossings <= (lists_cheaply ? 4.0 * static_cast<double>(node.arc.size()) + 100 : 8))
      return list_pieces(node);
    if (width < 1e-11) return;  // So many crossings this close together are one crossing on paper.

    // Off centre, to miss the simple ratios at which many pairs of decimal values change order together.
    auto [first_arc, second_arc] = plane_.split(node.arc, node.arc.from + 0.4971303719 * width);
    node.arc = {};
    Node first = assess(std::move(first_arc), node.settled);
    Node second = assess(std::move(second_arc), node.settled);
    first.binned = second.binned = node.binned && node.crossings < 1e4;
    if (width > 1e-6 && second.at_start > result_.value + same_value) {
      record(second.at_start, second.arc.quadrant, second.arc.from, second.arc.from);
    }
    if (second.bound > first.bound) std::swap(first, second);
    shelve(second);
    explore(std::move(first));
    explore(std::move(second));
  }

  void list_pieces(Node& node) {
    Arc& arc = node.arc;
    const std::vector<Crossing> crossings = crossings_in(arc);
    const Direction start = Direction::at(arc.quadrant, 0);
    const Direction end = Direction::at(arc.quadrant, 1);
    std::vector<double> positions(crossings.size());
    std::vector<double> doubts(crossings.size());
    for (std::size_t k = 0; k < crossings.size(); ++k) {
      const Point& a = plane_.point(arc.points[crossings[k].case_place]);
      const Point& b = plane_.point(arc.points[crossings[k].control_place]);
      const Point gap{a.u - b.u, a.v - b.v, a.rounding + b.rounding, 0, 0};
      const double fall = start.score(gap) - end.score(gap);
      // Points that differ only by rounding have no real crossing to be in doubt about.
      const double per_fall = std::abs(fall) > 4 * gap.rounding ? 1 / fall : 0;
      positions[k] = std::min(std::max(start.score(gap) * per_fall, arc.from), arc.to);
      doubts[k] = gap.rounding * std::abs(per_fall);
    }
    std::vector<std::uint32_t> order;
    kernels::order_ascending(positions, order);

    double gained = 0;
    double from = arc.from;
    double from_doubt = 0;
    const double per_unit = 1 / unit_;
    const auto close_piece = [&](double to, double to_doubt) {
      const double so_far = node.at_start + gained * per_unit;
      if ((!credit_ || reaches_best(so_far)) && to - from > from_doubt + to_doubt) {
        record(credit_ ? so_far : whole_value(arc, [&](std::size_t i) { return arc.above[i]; }), arc.quadrant,
               from, to);
      }
      from = to;
      from_doubt = to_doubt;
    };
    for (const std::uint32_t k : order) {
      close_piece(positions[k], doubts[k]);
      const auto [i, j] = crossings[k];
      const double before = arc.above[i];
      arc.above[i] += std::copysign(arc.controls[j], static_cast<double>(j) - i);
      if (credit_)
        gained += arc.cases[i] * ((*credit_)(arc.above[i], tied(arc, i)) - (*credit_)(before, tied(arc, i)));
    }
    close_piece(arc.to, 0);
  }

  const Plane& plane_;
  const RankObjective& objective_;
  const Execution& execution_;
  double controls_ = 0;
  double lightest_control_ = HUGE_VAL;
  bool is_whole_ = false;
  std::optional<WindowCredit> credit_;
  double unit_ = 1;
  std::vector<Placement> placements_;
  SweepResult result_;
};

/// Positions past 4 go round again.
Direction direction_at(double position) {
  const int quadrant = static_cast<int>(position);
  return Direction::at(quadrant % 4, position - quadrant);
}

double angle_at(double position, Direction scale) {
  const int quadrant = static_cast<int>(position);
  const double along = position - quadrant;
  if (quadrant % 2 == 1) std::swap(scale.u, scale.v);
  return quadrant * std::numbers::pi / 2 + std::atan2(along * scale.v, (1 - along) * scale.u);
}

double position_at(double angle, Direction scale) {
  const int quadrant = static_cast<int>(angle / (std::numbers::pi / 2));
  const double within = angle - quadrant * std::numbers::pi / 2;
  if (quadrant % 2 == 1) std::swap(scale.u, scale.v);
  const double across = std::sin(within) / scale.v;
  return quadrant + across / (across + std::cos(within) / scale.u);
}

}  // namespace

SweepResult sweep(const Plane& plane, const RankObjective& objective, std::span<const int> quadrants,
                  double floor, const Execution& execution) {
  return Sweep(plane, objective, floor, execution).run(quadrants);
}

OptimalArc widest_arc(const std::vector<Piece>& pieces, Direction scale) {
  constexpr double sliver = 1e-12;
  const std::size_t count = pieces.size();
  // The circle is walked twice, so that a run of pieces across position 0 is seen whole.
  const auto piece = [&](std::size_t k) {
    return k < count ? pieces[k] : Piece{pieces[k - count].from + 4, pieces[k - count].to + 4};
  };
  std::size_t best_first = 0;
  std::size_t best_end = 1;
  double widest = -1;
  for (std::size_t first = 0, end = 1; first < count; first = end++) {
    while (end < first + count && piece(end).from - piece(end - 1).to < sliver) ++end;
    const double width = angle_at(piece(end - 1).to, scale) - angle_at(piece(first).from, scale);
    if (width > widest * (1 + 1e-9)) {
      widest = width;
      best_first = first;
      best_end = end;
    }
  }
  // The very middle may be a crossing, where a tie lowers the value; stay well inside the piece that holds
  // it.
  const double middle = position_at(angle_at(piece(best_first).from, scale) + widest / 2, scale);
  std::size_t holder = best_first;
  const auto passed = [&](const Piece& candidate) {
    return candidate.to < middle || candidate.to - candidate.from < sliver;
  };
  while (holder + 1 < best_end && passed(piece(holder))) ++holder;
  const auto [from, to] = piece(holder);
  const double margin = 0.1 * (to - from);
  return {direction_at(std::clamp(middle, from + margin, to - margin)), widest};
}

}  // namespace rocsmith
