#pragma once

#include "rocsmith/search/optimizer.hpp"

// The optimizers behind the registry's rows.
namespace rocsmith {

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

}  // namespace rocsmith
