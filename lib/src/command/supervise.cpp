#include "rocsmith/command/supervise.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <future>
#include <mutex>
#include <thread>

#include "rocsmith/command/command.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// While it lives, SIGINT stops `source()`. The signal is then passed on. Its state is static, since a
/// handler can reach no other.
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

void supervise(int threads, const std::function<void(const Execution&)>& work,
               const std::function<bool(const ProgressState&)>& watch) {
  std::mutex mutex;
  ProgressState state;
  const auto record = [&](std::string_view stage, std::size_t done, std::size_t total) {
    const std::scoped_lock lock(mutex);
    state = {std::string(stage), done, total};
  };
  const auto latest = [&] {
    const std::scoped_lock lock(mutex);
    return state;
  };
  std::packaged_task<void(std::stop_token)> task(
      [&](const std::stop_token& stop) { work(Execution(threads, record, stop)); });
  std::future<void> ended = task.get_future();
  // However this function is left, the thread is asked to stop and is waited for.
  const std::jthread worker(std::move(task));
  while (ended.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (!watch(latest())) throw Cancelled();
  }
  ended.get();
}

bool is_small_fit(const Job& job) {
  constexpr std::size_t most_cells = 50'000;
  const auto* frame = std::get_if<Frame>(&job.data);
  if (job.command != "fit" || frame == nullptr || frame->columns.empty()) return false;
  const FrameColumn& first = frame->columns.front();
  return frame->columns.size() * (first.numbers.size() + first.codes.size()) <= most_cells;
}

bool try_unsupervised(int threads, bool shows_progress, const std::function<void(const Execution&)>& work) {
  using Clock = std::chrono::steady_clock;
  Execution::Progress give_up;
  if (shows_progress) {
    give_up = [deadline = Clock::now() + std::chrono::milliseconds(300)](auto... /*state*/) {
      if (Clock::now() > deadline) HeldInterrupt::source().request_stop();
    };
  }
  try {
    const HeldInterrupt held;
    work(Execution(threads, give_up, HeldInterrupt::source().get_token()));
    return true;
  } catch (const Cancelled&) {
    return false;
  }
}

}  // namespace rocsmith
