#include "rocsmith/core/execution.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

struct Execution::Arena : tbb::task_arena {
  using task_arena::task_arena;

  /// Over all the loops now running.
  std::atomic<std::size_t> tasks_not_begun = 0;
};

Execution::Execution(int threads, Progress progress, std::stop_token stop)
    : threads_(threads), progress_(std::move(progress)), stop_(std::move(stop)) {
  if (threads < 0) throw InputError("--threads must be 1 or more, or 0 for every core");
  if (threads == 1) return;
  const int cores = tbb::info::default_concurrency();
  arena_ = std::make_shared<Arena>(threads == 0 ? cores : std::min(threads, cores));
}

void Execution::for_each(std::size_t count, const Task& task) const {
  if (!arena_ || count < 2) {
    for (std::size_t i = 0; i < count; ++i) {
      check_stop();
      task(i);
    }
    return;
  }
  std::mutex mutex;
  std::exception_ptr failure;
  std::atomic<std::size_t> first_failed = count;
  const auto guarded = [&](std::size_t i) {
    --arena_->tasks_not_begun;
    if (i > first_failed) return;
    try {
      check_stop();
      task(i);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (i < first_failed) {
        first_failed = i;
        failure = std::current_exception();
      }
    }
  };
  // Isolation keeps a waiting thread from starting a second outer task, and holding the memory of both. But
  // it also keeps that thread from helping with inner tasks, so it is used only while outer ones remain.
  const bool isolated = arena_->tasks_not_begun.fetch_add(count) > 0;
  const auto loop = [&] { tbb::parallel_for(std::size_t{0}, count, guarded, tbb::simple_partitioner()); };
  arena_->execute([&] { isolated ? tbb::this_task_arena::isolate(loop) : loop(); });
  if (failure) std::rethrow_exception(failure);
}

void Execution::for_each(std::string_view stage, std::size_t count, const Task& task) const {
  if (!progress_) return for_each(count, task);
  ProgressCounter progress(*this, stage, count);
  for_each(count, [&](std::size_t i) {
    task(i);
    progress.tick();
  });
}

void Execution::report(std::string_view stage, std::size_t done, std::size_t total) const {
  if (progress_) progress_(stage, done, total);
}

void Execution::check_stop() const {
  if (stop_.stop_requested()) throw Cancelled();
}

Execution Execution::alone() const { return Execution(1, {}, stop_); }

Execution Execution::quiet() const {
  Execution copy = *this;
  copy.progress_ = nullptr;
  return copy;
}

}  // namespace rocsmith
