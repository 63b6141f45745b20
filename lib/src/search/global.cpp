#include "search/annealing.hpp"
#include "search/line_search.hpp"
namespace rocsmith {
Solution global_search(const Problem& problem) { return best_single_marker(problem); }
}  // namespace rocsmith
