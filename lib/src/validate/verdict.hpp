#pragma once

#include "validate/uncertainty.hpp"

namespace rocsmith {

/// Answers the user's questions in order, each by its own test: is there any signal, does a panel beat the
/// best single marker, do the ways of fitting one differ, and which formula to use.
void add_verdict(Comparison& comparison, const Clusters& clusters,
                 const std::optional<Uncertainty>& uncertainty);

}  // namespace rocsmith
