#include <cmath>
#include <numbers>

#include "rocsmith/kernels/order.hpp"
#include "search/metric.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

bool same_marker(const Design& design, Index a, Index b, double sign) {
  const auto x = design.values().col(a).array();
  const auto y = design.values().col(b).array();
  return ((x - sign * y).abs() <= 1e-10 * (1 + x.abs())).all();
}

/// Repeats are found by sorting on a fingerprint, which spares comparing all pairs of markers.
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

}  // namespace

double bandwidth_for(const ObjectiveEntry& entry, const SearchOptions& options, double subjects) {
  if (!entry.has_bandwidth()) return 1;
  // The literature's rule is for a normal kernel. A sigmoid of scale 1 has an SD of pi / sqrt(3).
  return options.bandwidth.value_or(std::pow(subjects, entry.bandwidth_power) * std::numbers::sqrt3 /
                                    std::numbers::pi);
}

std::string describe(Stop stop) {
  switch (stop) {
    case Stop::proven:
      return "proven optimal";
    case Stop::converged:
      return "converged";
    case Stop::finished:
      return "best found";
    case Stop::budget_spent:
      return "best found within the budget";
    case Stop::evaluation_limit:
      return "did not converge: evaluation limit";
    case Stop::stalled:
      break;
  }
  return "did not converge: stalled";
}

Solution best_single_marker(const Problem& problem) {
  const Design& design = problem.design;
  const Vector spreads = problem.entry.smooth ? clipped_sds(design) : Vector::Ones(design.markers());
  Solution best{.weights = {}, .value = -HUGE_VAL, .evaluations = 2 * design.markers()};
  for (const double sign : {1.0, -1.0}) {
    for (Index j = 0; j < design.markers(); ++j) {
      const double weight = sign / spreads[j];
      const Vector scores = design.values().col(j) * (weight / problem.bandwidth());
      const double value = problem.objective.value(design.by_class(view(scores)));
      if (value <= best.value) continue;
      best.value = value;
      best.weights = weight * Vector::Unit(design.markers(), j);
    }
  }
  return best;
}

Solution on_usable_markers(const Design& design, const std::function<Solution(const Design&)>& search) {
  std::vector<UnusedMarker> unused = unusable_markers(design);
  if (unused.empty()) return search(design);
  std::vector<Index> kept;
  for (Index j = 0; j < design.markers(); ++j) {
    if (!std::ranges::binary_search(unused, j, {}, &UnusedMarker::marker)) kept.push_back(j);
  }
  Solution solution = kept.empty() ? Solution{} : search(design.with_markers(kept));
  Vector weights = Vector::Zero(design.markers());
  weights(std::span(kept)) = solution.weights;
  solution.weights = std::move(weights);
  for (PathStep& step : solution.path) step.marker = kept[step.marker];
  for (const UnusedMarker& other : solution.unused) unused.push_back({kept[other.marker], other.reason});
  solution.unused = std::move(unused);
  return solution;
}

Solution solve(const OptimizerEntry& optimizer, const Problem& problem) {
  return on_usable_markers(problem.design, [&](const Design& design) {
    const Problem usable{design,          problem.entry,  problem.objective,
                         problem.options, problem.random, problem.execution};
    if (design.markers() > 1 || !problem.entry.scale_free) return optimizer.run(usable);
    Solution solution = best_single_marker(usable);
    solution.stop = Stop::proven;
    return solution;
  });
}

}  // namespace rocsmith
