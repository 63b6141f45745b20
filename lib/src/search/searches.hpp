#pragma once

#include "rocsmith/search/optimizer.hpp"
#include "search/metric.hpp"

namespace rocsmith {

// The optimizers behind the registry's rows.

/// The best of the markers taken alone, either way up.
Solution best_single_marker(const Problem& problem);

Solution grid_search(const Problem& problem);
Solution sequential_search(const Problem& problem);
Solution exact_search(const Problem& problem);
Solution global_search(const Problem& problem);
Solution newton_search(const Problem& problem);

enum class Algorithm { lbfgs, slsqp, mma, tnewton, nelder_mead, subplex, cobyla, bobyqa };
Solution nlopt_search(const Problem& problem, Algorithm algorithm);

inline constexpr Index most_markers_for_proof = 4;
inline constexpr double quick_proof_budget = 40e6;

/// Whether a proof for three or more markers is likely to end within `quick_proof_budget`.
bool proof_is_quick(const Design& design, const RankObjective& objective);

/// Whether leaving a marker out can beat every combination that uses it. It cannot for an AUC or a TPF, where
/// a tie is never better than breaking it one way or the other.
bool subsets_can_win(const RankObjective& objective);

/// Looks among all combinations of two to four markers for better than `best`, spending at most `budget` pair
/// comparisons. The result is proven, or has an upper bound.
Solution search_subsets(const Design& design, const RankObjective& objective, Solution best, double budget,
                        const Execution& execution);

/// The best of cos(g) * first + sin(g) * second, for evenly spaced g over the whole circle. With `refine`,
/// the best angle is then tuned between its neighbours.
Solution best_on_grid(const Problem& problem, const Metric& metric, const Vector& first, const Vector& second,
                      int points, bool refine);

}  // namespace rocsmith
