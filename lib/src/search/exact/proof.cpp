#include "search/exact/proof.hpp"

#include <algorithm>

#include "roc/window_credit.hpp"
#include "search/exact/cone.hpp"
#include "search/exact/sweep.hpp"

namespace rocsmith {
namespace {

/// Above this, pairs are not listed: cells are bounded by each score's range, which bounds well but seldom
/// proves.
constexpr double most_listed_pairs = 4e6;
constexpr double most_stored_bytes = 500e6;
/// A cell with no more open pairs than this is finished depth first, to keep the queue short.
constexpr std::size_t few_pairs = 2000;

struct Row {
  Weights4 values;
  double rounding;
  double weight;
};

/// A case whose standing in a cell is not settled, with how many controls may be on either side of it.
struct OpenCase {
  std::uint32_t index;
  std::uint32_t open_controls;
  double above;
  double tied;
};

struct Cell {
  Cone cone;
  double bound = 0;
  double settled = 0;
  std::vector<OpenCase> cases = {};
  /// Each open case's controls, one case after another.
  std::vector<std::uint32_t> controls = {};

  [[nodiscard]] double bytes() const {
    return static_cast<double>(500 + cases.size() * sizeof(OpenCase) + 4 * controls.size());
  }
};

/// The plane on which a case and a control tie.
struct TiePlane {
  TiePlane(const Row& a, const Row& b)
      : normal(a.values - b.values), tolerance(1e-11 * normal.cwiseAbs().sum() + a.rounding + b.rounding) {}

  /// The least and greatest lead of the case over the corners.
  [[nodiscard]] std::pair<double, double> leads(const Cone& cone) const {
    std::pair range(HUGE_VAL, -HUGE_VAL);
    for (const Weights4& corner : cone.corners()) {
      const double lead = normal.dot(corner);
      range = {std::min(range.first, lead), std::max(range.second, lead)};
    }
    return range;
  }

  Weights4 normal;
  double tolerance;
};

/// Cells are cut along the tie planes themselves. Every cut then settles a pair, together with all pairs that
/// share its plane on paper, so the search ends even where many planes meet.
class CellSearch {
 public:
  CellSearch(const Design& design, const RankObjective& objective, double floor, double& budget,
             const Execution& execution)
      : design_(design),
        objective_(objective),
        budget_(budget),
        execution_(execution),
        best_{.weights = {}, .value = floor} {
    const bool mirrored = objective.window().value_or(RocWindow{}).mirrored;
    const Vector rounding = design.rounding();
    double case_mass = 0;
    for (Index i = 0; i < design.rows(); ++i) {
      Row row{Weights4::Zero(), rounding[i], weight_at(design.weights(), i)};
      row.values.head(design.markers()) = design.values().row(i) * (mirrored ? -1 : 1);
      const bool is_case = (i < design.cases()) != mirrored;
      (is_case ? cases_ : controls_).push_back(row);
      (is_case ? case_mass : control_mass_) += row.weight;
    }
    if (const auto window = objective.window()) {
      credit_.emplace(*window, control_mass_);
      unit_ = case_mass * credit_->unit();
    }
    listed_ = static_cast<double>(cases_.size() * controls_.size()) <= most_listed_pairs;
  }

  Solution run() {
    const int dimensions = static_cast<int>(design_.markers());
    const Cell everything = all_pairs(Cone(dimensions, 0));
    for (unsigned signs = 0; signs < 1U << dimensions; ++signs)
      enqueue(narrowed(everything, Cone(dimensions, signs)));
    const double whole_budget = budget_;
    while (!queue_.empty() && promising(queue_.front().bound) && budget_ > 0 &&
           stored_bytes_ < most_stored_bytes) {
      execution_.check_stop();
      execution_.report("proving", static_cast<std::size_t>(1000 * (1 - budget_ / whole_budget)), 1000);
      std::ranges::pop_heap(queue_, {}, &Cell::bound);
      const Cell cell = std::move(queue_.back());
      queue_.pop_back();
      stored_bytes_ -= cell.bytes();
      divide(cell);
    }
    if (!queue_.empty()) unfinished_ = std::max(unfinished_, queue_.front().bound);
    if (promising(unfinished_)) best_.upper_bound = unfinished_;
    return best_;
  }

 private:
  [[nodiscard]] bool promising(double bound) const { return bound > best_.value + same_value; }

  void enqueue(Cell cell) {
    if (!promising(cell.bound)) return;
    stored_bytes_ += cell.bytes();
    queue_.push_back(std::move(cell));
    std::ranges::push_heap(queue_, {}, &Cell::bound);
  }

  [[nodiscard]] Cell all_pairs(Cone cone) const {
    Cell cell{std::move(cone), credit_ ? (*credit_)(0, 0) / credit_->unit() : HUGE_VAL};
    const auto controls = static_cast<std::uint32_t>(controls_.size());
    for (std::uint32_t i = 0; listed_ && i < cases_.size(); ++i) {
      cell.cases.push_back({i, controls, 0, 0});
      for (std::uint32_t j = 0; j < controls; ++j) cell.controls.push_back(j);
    }
    return cell;
  }

  /// The objective if every case had its highest score in the cone, and every control its lowest.
  double bound_by_ranges(const Cone& cone) {
    budget_ -= 4.0 * static_cast<double>(design_.rows());
    Vector extremes = design_.scores(cone.corners().front().head(design_.markers()));
    const Index cases = design_.cases();
    const Index controls = design_.rows() - cases;
    for (const Weights4& corner : cone.corners()) {
      const Vector scores = design_.scores(corner.head(design_.markers()));
      extremes.head(cases) = extremes.head(cases).cwiseMax(scores.head(cases));
      extremes.tail(controls) = extremes.tail(controls).cwiseMin(scores.tail(controls));
    }
    return objective_.value(design_.by_class(view(extremes)));
  }

  /// The part of `parent` within `cone`. Its bound puts the case first in every pair that is still open.
  Cell narrowed(const Cell& parent, Cone cone) {
    ++best_.evaluations;
    Cell cell{std::move(cone), 0, parent.settled};
    if (!listed_) {
      cell.bound = bound_by_ranges(cell.cone);
      return cell;
    }
    budget_ -= static_cast<double>(parent.controls.size() + parent.cases.size() + 50);
    cell.cases.reserve(parent.cases.size());
    open_.resize(parent.controls.size() + 1);
    placements_.clear();
    std::size_t kept = 0;
    double open_credit = 0;
    double lost_credit = 0;
    const std::uint32_t* control = parent.controls.data();
    for (OpenCase open : parent.cases) {
      const Row& row = cases_[open.index];
      const std::size_t first = kept;
      const double best_in_parent = credit_ ? (*credit_)(open.above, open.tied) : 0;
      double open_mass = 0;
      for (const std::uint32_t* end = control + open.open_controls; control != end; ++control) {
        const Row& other = controls_[*control];
        const TiePlane plane(row, other);
        const auto [least, greatest] = plane.leads(cell.cone);
        const auto can_win = static_cast<std::size_t>(greatest > plane.tolerance);
        const auto can_lose = static_cast<std::size_t>(least < -plane.tolerance);
        open.above += other.weight * static_cast<double>(can_lose & (can_win ^ 1U));
        if ((can_win | can_lose) == 0) open.tied += other.weight;
        open_mass += other.weight * static_cast<double>(can_win & can_lose);
        open_[kept] = *control;
        kept += can_win & can_lose;
      }
      open.open_controls = static_cast<std::uint32_t>(kept - first);
      if (credit_) {
        const double best = (*credit_)(open.above, open.tied);
        // The bound is checked after each case, since the first few cases rule out most cells.
        lost_credit += row.weight * (best_in_parent - best);
        cell.bound = parent.bound - lost_credit / unit_;
        if (!promising(cell.bound + 1e-9)) return cell;
        if (best <= (*credit_)(open.above + open_mass, open.tied)) {
          cell.settled += row.weight * best;
          kept = first;
          continue;
        }
        open_credit += row.weight * best;
      } else {
        placements_.push_back({open.above, open.tied, row.weight});
      }
      cell.cases.push_back(open);
    }
    cell.bound = credit_ ? (cell.settled + open_credit) / unit_
                         : objective_.value_of_placements(placements_, control_mass_);
    if (promising(cell.bound))
      cell.controls.assign(open_.begin(), open_.begin() + static_cast<std::ptrdiff_t>(kept));
    return cell;
  }

  /// Of a few open pairs, the one whose plane cuts deepest into the cone from both sides.
  [[nodiscard]] TiePlane best_tie_plane(const Cell& cell) const {
    const std::size_t stride = cell.controls.size() / 12 + 1;
    std::optional<TiePlane> best;
    double deepest = -1;
    std::size_t end = 0;
    std::size_t next = 0;
    for (const OpenCase& open : cell.cases) {
      for (end += open.open_controls; next < end; next += stride) {
        const TiePlane plane(cases_[open.index], controls_[cell.controls[next]]);
        const auto [least, greatest] = plane.leads(cell.cone);
        const double depth = std::min(-least, greatest) / plane.normal.norm();
        if (depth > deepest) {
          deepest = depth;
          best = plane;
        }
      }
    }
    return best.value();
  }

  static std::optional<std::array<Cone, 2>> halved(const Cone& cone) {
    Weights4 longest = Weights4::Zero();
    Weights4 middle = longest;
    for (const Weights4& a : cone.corners()) {
      for (const Weights4& b : cone.corners()) {
        if ((a - b).norm() <= longest.norm()) continue;
        longest = a - b;
        middle = (a + b) / 2;
      }
    }
    if (longest.norm() < 1e-9) return std::nullopt;
    return cone.cut(longest - middle * (longest.dot(middle) / middle.squaredNorm()), 1e-14 * longest.norm());
  }

  void divide(const Cell& cell) {
    const Vector centre = cell.cone.centre().head(design_.markers());
    if (!listed_ || cell.controls.empty()) {
      const double value =
          listed_ ? cell.bound : objective_.value(design_.by_class(view(design_.scores(centre))));
      if (promising(value)) {
        best_.value = value;
        best_.weights = centre;
      }
      if (listed_) return;
    }
    std::optional<std::array<Cone, 2>> parts;
    if (listed_) {
      const TiePlane plane = best_tie_plane(cell);
      parts = cell.cone.cut(plane.normal, plane.tolerance);
    } else {
      parts = halved(cell.cone);
    }
    if (!parts || budget_ <= 0) {
      unfinished_ = std::max(unfinished_, cell.bound);
      return;
    }
    std::array children{narrowed(cell, std::move((*parts)[0])), narrowed(cell, std::move((*parts)[1]))};
    if (children[1].bound > children[0].bound) std::swap(children[0], children[1]);
    for (Cell& child : children) {
      if (!listed_ || child.controls.size() > few_pairs) {
        enqueue(std::move(child));
      } else if (promising(child.bound)) {
        divide(child);
      }
    }
  }

  const Design& design_;
  const RankObjective& objective_;
  double& budget_;
  const Execution& execution_;
  Solution best_;
  std::vector<Row> cases_;
  std::vector<Row> controls_;
  double control_mass_ = 0;
  std::optional<WindowCredit> credit_;
  double unit_ = 1;
  bool listed_ = true;

  std::vector<Cell> queue_;
  double stored_bytes_ = 0;
  double unfinished_ = -HUGE_VAL;
  std::vector<std::uint32_t> open_;
  std::vector<Placement> placements_;
};

}  // namespace

Solution search_cells(const Design& design, const RankObjective& objective, double floor, double& budget,
                      const Execution& execution) {
  return CellSearch(design, objective, floor, budget, execution).run();
}

}  // namespace rocsmith
