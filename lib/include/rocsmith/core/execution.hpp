#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string_view>

namespace rocsmith {

/// How work is run: on how many threads, who hears of its progress, and what stops it.
class Execution {
 public:
  /// Called from worker threads, one call at a time.
  using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;
  using Task = std::function<void(std::size_t)>;

  /// `threads` = 0 uses every core.
  explicit Execution(int threads = 0, Progress progress = {}, std::stop_token stop = {});

  /// Runs task(0) .. task(count - 1). Calls nest. If tasks throw, the lowest index's exception is
  /// rethrown, so that errors too are the same on any number of threads.
  void for_each(std::size_t count, const Task& task) const;
  /// The same, reporting each finished task.
  void for_each(std::string_view stage, std::size_t count, const Task& task) const;

  void report(std::string_view stage, std::size_t done, std::size_t total) const;
  /// Throws Cancelled once a stop has been requested.
  void check_stop() const;

  /// As given: 0 is every core.
  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] const std::stop_token& stop_token() const { return stop_; }

  /// For the inner steps of a stage that reports progress itself.
  [[nodiscard]] Execution quiet() const;
  /// Quiet, and on the calling thread only: for steps too small to share out.
  [[nodiscard]] Execution alone() const;

 private:
  struct Arena;

  int threads_;
  std::shared_ptr<Arena> arena_;  // Null on one thread.
  Progress progress_;
  std::stop_token stop_;
};

/// Reports a stage whose steps end on any thread.
class ProgressCounter {
 public:
  ProgressCounter(const Execution& execution, std::string_view stage, std::size_t total)
      : execution_(execution), stage_(stage), total_(total) {}

  void tick(std::size_t steps = 1) {
    const std::scoped_lock lock(mutex_);
    execution_.report(stage_, done_ += steps, total_);
  }

 private:
  const Execution& execution_;
  std::string_view stage_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace rocsmith
