#include "watching.hpp"

#include <atomic>
#include <chrono>
#include <cpp11/function.hpp>
#include <csignal>

#include "rocsmith/command/supervise.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith::r {
namespace {

int count_from(SEXP threads) { return threads == R_NilValue ? 0 : Rf_asInteger(threads); }

/// While it lives, SIGINT stops `source()`. The signal is then passed on to R.
class HeldInterrupt {
 public:
  HeldInterrupt() {
    if (source().stop_requested()) source() = std::stop_source();
    was_raised = false;
    struct sigaction action {};
    action.sa_flags = SA_RESTART;
    // With no callbacks on the token, a request is one atomic write.
    action.sa_handler = [](int) {
      was_raised = true;
      source().request_stop();
    };
    sigaction(SIGINT, &action, &previous_);
  }
  HeldInterrupt(const HeldInterrupt&) = delete;
  HeldInterrupt& operator=(const HeldInterrupt&) = delete;
  ~HeldInterrupt() {
    sigaction(SIGINT, &previous_, nullptr);
    if (was_raised) static_cast<void>(std::raise(SIGINT));
  }

  static std::stop_source& source() {
    static std::stop_source only;
    return only;
  }

 private:
  static inline std::atomic<bool> was_raised = false;
  struct sigaction previous_ {};
};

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
  using Clock = std::chrono::steady_clock;
  Execution::Progress give_up;
  if (progress != R_NilValue) {
    give_up = [deadline = Clock::now() + std::chrono::milliseconds(300)](auto... /*state*/) {
      if (Clock::now() > deadline) HeldInterrupt::source().request_stop();
    };
  }
  try {
    const HeldInterrupt held;
    work(Execution(count_from(threads), give_up, HeldInterrupt::source().get_token()));
  } catch (const Cancelled&) {
    cpp11::check_user_interrupt();
    run_watched(threads, progress, work);
  }
}

}  // namespace rocsmith::r
