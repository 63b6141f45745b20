#include <fmt/format.h>

#include "core/registry.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

using Names = std::vector<std::string>;

bool is_rank_based(const Objective& objective) {
  return dynamic_cast<const RankObjective*>(&objective) != nullptr;
}

OptimizerEntry from_nlopt(std::string name, std::string summary, Algorithm algorithm, bool needs_gradient) {
  // These work on a dense matrix of the markers, and NLopt cannot be interrupted within such a step.
  constexpr Index most_for_dense = 500;
  const bool is_dense =
      algorithm == Algorithm::slsqp || algorithm == Algorithm::cobyla || algorithm == Algorithm::bobyqa;
  std::string needs = needs_gradient ? "a smooth objective" : "";
  if (is_dense) needs += fmt::format("{}at most {} markers", needs_gradient ? " and " : "", most_for_dense);
  return {
      std::move(name),
      std::move(summary),
      std::move(needs),
      [=](const ObjectiveEntry& entry, const Objective&, Index markers) {
        return (entry.smooth || !needs_gradient) && (!is_dense || markers <= most_for_dense);
      },
      [needs_gradient](const ObjectiveEntry& entry, Index) {
        if (!entry.scale_free) return Names{};
        return entry.smooth && needs_gradient ? Names{"--starts", "--ridge", "--lasso"} : Names{"--starts"};
      },
      [algorithm](const Problem& problem) { return nlopt_search(problem, algorithm); }};
}

std::string default_optimizer(const ObjectiveEntry& entry, const Objective& objective, Index markers) {
  if (entry.is_logistic) return "newton";
  if (entry.smooth) return "lbfgs";
  if (!is_rank_based(objective)) return "nelder-mead";
  return markers <= 2 ? "exact" : "global";
}

}  // namespace

const std::vector<OptimizerEntry>& built_in_optimizers() {
  static const std::vector<OptimizerEntry> table{
      {"exact", "proves the optimum; within --budget for 3 or 4 markers",
       "an empirical objective and at most 4 markers",
       [](const ObjectiveEntry&, const Objective& objective, Index markers) {
         return is_rank_based(objective) && markers <= most_markers_for_proof;
       },
       [](const ObjectiveEntry&, Index markers) {
         return markers > 2 ? Names{"--budget", "--effort"} : Names{};
       },
       exact_search},
      {"global", "smooth starts, then exact line searches", "an empirical objective",
       [](const ObjectiveEntry&, const Objective& objective, Index) { return is_rank_based(objective); },
       [](const ObjectiveEntry&, Index markers) { return markers > 2 ? Names{"--effort"} : Names{}; },
       global_search},
      {"grid", "tries evenly spaced directions", "an ROC objective and at most 4 markers",
       [](const ObjectiveEntry& entry, const Objective&, Index markers) {
         return entry.scale_free && markers <= 4;
       },
       [](const ObjectiveEntry&, Index) { return Names{"--grid-points"}; }, grid_search},
      {"sequential", "adds one marker at a time", "an ROC objective",
       [](const ObjectiveEntry& entry, const Objective&, Index) { return entry.scale_free; },
       [](const ObjectiveEntry& entry, Index) { return entry.smooth ? Names{"--grid-points"} : Names{}; },
       sequential_search, true},
      {"newton", "Newton's method", "the logistic objective",
       [](const ObjectiveEntry& entry, const Objective&, Index) { return entry.is_logistic; },
       [](const ObjectiveEntry&, Index) {
         return Names{"--ridge", "--lasso"};
       },
       newton_search},
      from_nlopt("lbfgs", "NLopt: limited-memory BFGS", Algorithm::lbfgs, true),
      from_nlopt("slsqp", "NLopt: sequential quadratic programming", Algorithm::slsqp, true),
      from_nlopt("mma", "NLopt: method of moving asymptotes", Algorithm::mma, true),
      from_nlopt("tnewton", "NLopt: truncated Newton", Algorithm::tnewton, true),
      from_nlopt("nelder-mead", "NLopt: simplex, without derivatives", Algorithm::nelder_mead, false),
      from_nlopt("sbplx", "NLopt: subplex, without derivatives", Algorithm::subplex, false),
      from_nlopt("cobyla", "NLopt: linear models, without derivatives", Algorithm::cobyla, false),
      from_nlopt("bobyqa", "NLopt: quadratic models, without derivatives", Algorithm::bobyqa, false),
  };
  return table;
}

const OptimizerEntry& choose_optimizer(const std::vector<OptimizerEntry>& optimizers,
                                       const std::optional<std::string>& name, const ObjectiveEntry& entry,
                                       const Objective& objective, Index markers) {
  const OptimizerEntry& chosen =
      find_entry(optimizers, name.value_or(default_optimizer(entry, objective, markers)), "optimizer");
  if (chosen.serves(entry, objective, markers)) return chosen;
  Names able;
  for (const OptimizerEntry& other : optimizers) {
    if (other.serves(entry, objective, markers)) able.push_back(other.name);
  }
  throw InputError(fmt::format("the optimizer '{}' cannot fit '{}' with {}: it needs {}. These can: {}.",
                               chosen.name, entry.name, count_of(markers, "marker"), chosen.needs,
                               list_of(able)));
}

}  // namespace rocsmith
