#pragma once

#include "rocsmith/search/optimizer.hpp"

// Which markers a search gets to see. Each of these returns weights for all of the design's markers.
namespace rocsmith {

using Search = std::function<Solution(const Design&)>;

Solution on_markers(const Design& design, std::span<const Index> markers, const Search& search);

/// The markers that are constant, or repeat an earlier one.
std::vector<UnusedMarker> unusable_markers(const Design& design);

/// Those that are neither constant nor repeats of another.
Solution on_usable_markers(const Design& design, const Search& search);

/// Says which markers were given no weight, and why.
std::vector<std::string> notes_on_unused(const Solution& solution, const std::vector<std::string>& names);

/// Holds at zero each marker whose weight would break its sign constraint.
Solution with_required_signs(const Design& design, const Search& search);

/// Forward selection by an ROC objective, with a two-marker search at each step. The path lists the markers.
Solution add_markers(const Problem& problem, Index most);

/// The full model, which a small panel is to imitate: its weights, or those that came with the design.
Vector reference_weights(const Design& design, const Execution& execution);

/// For each size up to `most`, the markers whose least-squares fit comes closest to the scores that
/// `reference` gives, with the weights of that fit (Piironen, Paasiniemi and Vehtari 2020). Each step adds
/// one marker, and then tries swaps. The list ends early if no further marker helps.
std::vector<Vector> project(const Design& design, const Vector& reference, Index most,
                            const Execution& execution);

}  // namespace rocsmith
