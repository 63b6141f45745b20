#include "search/panel.hpp"

#include <numeric>

#include "kernels/order.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

bool same_marker(const Design& design, Index a, Index b, double sign) {
  const auto x = design.values().col(a).array();
  const auto y = design.values().col(b).array();
  return ((x - sign * y).abs() <= 1e-10 * (1 + x.abs())).all();
}

/// How far a weight, per SD, is on the forbidden side of zero.
double violation(const Design& design, const Vector& weights, Index j) {
  return -weights[j] * design.scalings()[j].sign * design.scalings()[j].sd;
}

/// Fits, drops the marker that most breaks its constraint, and repeats until none does.
Solution drop_violators(const Design& design, std::vector<Index>& markers, const Search& search) {
  while (true) {
    Solution solution = on_markers(design, markers, search);
    const auto worst = std::ranges::max_element(
        markers, {}, [&](Index j) { return violation(design, solution.weights, j); });
    if (worst == markers.end() || violation(design, solution.weights, *worst) <= 0) return solution;
    markers.erase(worst);
  }
}

}  // namespace

// Repeats are found by sorting on a fingerprint, which spares comparing all pairs of markers.
std::vector<UnusedMarker> unusable_markers(const Design& design) {
  const Index probes = std::min<Index>(design.rows(), 64);
  RandomStream random(0);
  const Vector mix = Vector::NullaryExpr(probes, [&] { return random.uniform(); });
  std::vector<double> prints(design.markers());
  for (Index j = 0; j < design.markers(); ++j) {
    prints[j] = design.values().col(j).head(probes).cwiseAbs().cwiseMin(Design::outlier_limit).dot(mix) +
                design.scalings()[j].sd;
  }
  std::vector<std::uint32_t> order;
  kernels::order_ascending(prints, order);

  std::vector<UnusedMarker> unused;
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && prints[order[end]] - prints[order[end - 1]] <= 1e-8 * prints[order[end]])
      ++end;
    const auto alike = std::span(order).subspan(first, end - first);
    std::ranges::sort(alike);
    for (auto marker = alike.begin(); marker != alike.end(); ++marker) {
      if (design.scalings()[*marker].sd == 0) {
        unused.push_back({*marker, UnusedMarker::Reason::constant});
        continue;
      }
      const auto original = std::find_if(alike.begin(), marker, [&](Index earlier) {
        return same_marker(design, earlier, *marker, 1) || same_marker(design, earlier, *marker, -1);
      });
      if (original != marker) unused.push_back({*marker, UnusedMarker::Reason::repeated, *original});
    }
  }
  std::ranges::sort(unused, {}, &UnusedMarker::marker);
  return unused;
}

Solution on_markers(const Design& design, std::span<const Index> markers, const Search& search) {
  if (std::ssize(markers) == design.markers() && std::ranges::is_sorted(markers)) return search(design);
  Solution solution =
      markers.empty() ? Solution{.weights = {}, .value = -HUGE_VAL} : search(design.with_markers(markers));
  Vector weights = Vector::Zero(design.markers());
  weights(markers) = solution.weights;
  solution.weights = std::move(weights);
  for (PathStep& step : solution.path) step.marker = markers[step.marker];
  for (UnusedMarker& unused : solution.unused) unused.marker = markers[unused.marker];
  return solution;
}

Solution on_usable_markers(const Design& design, const Search& search) {
  const std::vector<UnusedMarker> unused = unusable_markers(design);
  std::vector<Index> usable;
  for (Index j = 0; j < design.markers(); ++j) {
    if (!std::ranges::binary_search(unused, j, {}, &UnusedMarker::marker)) usable.push_back(j);
  }
  Solution solution = on_markers(design, usable, search);
  solution.unused.insert(solution.unused.begin(), unused.begin(), unused.end());
  return solution;
}

std::vector<std::string> notes_on_unused(const Solution& solution, const std::vector<std::string>& names) {
  using Reason = UnusedMarker::Reason;
  std::map<Reason, std::vector<std::string>> unused;
  for (const auto& [marker, reason, original] : solution.unused) {
    unused[reason].push_back(reason == Reason::repeated ? names[marker] + " (as " + names[original] + ")"
                                                        : names[marker]);
  }
  const std::map<Reason, std::string> because{{Reason::constant, "constant"},
                                              {Reason::repeated, "a repeat of another marker"},
                                              {Reason::combination, "a combination of earlier markers"},
                                              {Reason::wrong_sign, "best with the forbidden sign"}};
  std::vector<std::string> notes;
  notes.reserve(unused.size());
  for (const auto& [reason, markers] : unused)
    notes.push_back("Not used, being " + because.at(reason) + ": " + list_of(markers, 10) + ".");
  return notes;
}

Solution with_required_signs(const Design& design, const Search& search) {
  std::vector<Index> markers(design.markers());
  std::iota(markers.begin(), markers.end(), 0);
  Solution best = drop_violators(design, markers, search);
  if (std::ssize(markers) == design.markers()) return best;

  // A marker dropped early may have the right sign once others have gone.
  for (Index j = 0; j < design.markers(); ++j) {
    if (std::ranges::binary_search(markers, j)) continue;
    std::vector<Index> trial = markers;
    trial.insert(std::ranges::lower_bound(trial, j), j);
    Solution other = drop_violators(design, trial, search);
    if (trial == markers || !(other.value > best.value + 1e-12)) continue;
    best = std::move(other);
    markers = std::move(trial);
    j = -1;
  }
  for (Index j = 0; j < design.markers(); ++j) {
    if (!std::ranges::binary_search(markers, j)) best.unused.push_back({j, UnusedMarker::Reason::wrong_sign});
  }
  best.withdraw_proof();
  return best;
}

}  // namespace rocsmith
