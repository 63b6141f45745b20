#pragma once

#include "rocsmith/search/optimizer.hpp"

// Which markers a search gets to see. Each of these returns weights for all of the design's markers.
namespace rocsmith {

using Search = std::function<Solution(const Design&)>;

Solution on_markers(const Design& design, std::span<const Index> markers, const Search& search);

/// Those that are neither constant nor repeats of another.
Solution on_usable_markers(const Design& design, const Search& search);

/// Says which markers were given no weight, and why.
std::vector<std::string> notes_on_unused(const Solution& solution, const std::vector<std::string>& names);

/// Holds at zero each marker whose weight would break its sign constraint.
Solution with_required_signs(const Design& design, const Search& search);

/// Forward selection by an ROC objective, with a two-marker search at each step. The path lists the markers.
Solution add_markers(const Problem& problem, Index most);

/// Forward selection by the likelihood's score test.
std::vector<Index> select_by_likelihood(const Design& design, Index most, const Execution& execution);

}  // namespace rocsmith
