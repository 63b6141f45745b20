#include "watching.hpp"

#include <cpp11/function.hpp>

#include "rocsmith/command/hosts.hpp"

namespace rocsmith::r {

void run_watched(SEXP threads, SEXP progress, const Work& work) {
  supervise(threads == R_NilValue ? 0 : Rf_asInteger(threads), work, [&](const ProgressState& state) {
    cpp11::check_user_interrupt();
    if (progress != R_NilValue && state.total > 0) {
      const cpp11::function show(progress);
      show(to_r(state.stage), static_cast<double>(state.done), static_cast<double>(state.total));
    }
    return true;
  });
}

}  // namespace rocsmith::r
