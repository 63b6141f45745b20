#pragma once

#include <functional>

#include "rocsmith/core/execution.hpp"
#include "values.hpp"

// Work that Ctrl-C can stop. It must not touch R. `progress` is NULL, or an R function of the stage, the
// steps done and their total.
namespace rocsmith::r {

using Work = std::function<void(const Execution&)>;

/// On another thread, while this one attends to R.
void run_watched(SEXP threads, SEXP progress, const Work& work);

/// For work that is likely to take less time than waking another thread can. It runs on this one, and starts
/// again under run_watched if it lasts long enough to have progress to show.
void run_directly(SEXP threads, SEXP progress, const Work& work);

}  // namespace rocsmith::r
