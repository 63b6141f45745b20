#pragma once

#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

/// Everything that a comparison cross-validates.
struct Entrants {
  /// A recipe that is there to be set beside one of the methods.
  struct Companion {
    std::size_t method;
    /// Its place in `recipes`.
    std::size_t place;
  };

  /// Sets the comparison's target, its methods' names and its reference.
  Entrants(const Sample& sample, const CompareOptions& options, Comparison& comparison);

  /// The methods' come first.
  std::vector<Recipe> recipes;
  /// Under --max-markers, each method again at the smaller sizes.
  std::vector<Companion> smaller;
  /// Each method on the base alone.
  std::vector<Companion> on_base;
  std::vector<Index> base;
};

}  // namespace rocsmith
