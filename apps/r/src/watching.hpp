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

}  // namespace rocsmith::r
