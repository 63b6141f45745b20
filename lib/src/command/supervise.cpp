#include "rocsmith/command/hosts.hpp"

#include <chrono>
#include <future>
#include <mutex>
#include <thread>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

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

}  // namespace rocsmith
