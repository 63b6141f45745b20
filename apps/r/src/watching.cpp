#include "watching.hpp"

#include <cpp11/function.hpp>

#include "rocsmith/command/supervise.hpp"

namespace rocsmith::r {
namespace {

int count_from(SEXP threads) { return threads == R_NilValue ? 0 : Rf_asInteger(threads); }

}  // namespace

void run_watched(SEXP threads, SEXP progress, const Work& work) {
  supervise(count_from(threads), work, [&](const ProgressState& state) {
    cpp11::check_user_interrupt();
    if (progress != R_NilValue && state.total > 0) {
      const cpp11::function show(progress);
      show(to_r(state.stage), static_cast<double>(state.done), static_cast<double>(state.total));
    }
    return true;
  });
}

void run_directly(SEXP threads, SEXP progress, const Work& work) {
  if (try_unsupervised(count_from(threads), progress != R_NilValue, work)) return;
  cpp11::check_user_interrupt();
  run_watched(threads, progress, work);
}

}  // namespace rocsmith::r
