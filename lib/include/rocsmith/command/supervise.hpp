#pragma once

#include <functional>
#include <string>

#include "rocsmith/core/execution.hpp"

namespace rocsmith {

struct Job;

struct ProgressState {
  /// Empty until the work reports one.
  std::string stage = {};
  std::size_t done = 0;
  std::size_t total = 0;
};

/// For a host, such as R or Python, that may be called on one thread only. `work` runs on another, and until
/// it ends the calling thread runs `watch` ten times a second. If that returns false or throws, the work is
/// stopped. The exception is rethrown, whichever threw it; after a plain stop it is Cancelled.
void supervise(int threads, const std::function<void(const Execution&)>& work,
               const std::function<bool(const ProgressState&)>& watch);

/// Whether the job is likely to take less time than waking another thread can.
bool is_small_fit(const Job& job);

/// Runs such work on the calling thread, which must be the host's main one, and returns whether it finished.
/// SIGINT stops it, and is then passed on to the host. With `shows_progress` it also gives up once it has
/// lasted long enough to have some to show. After false, let the host act on any interrupt, then `supervise`.
bool try_unsupervised(int threads, bool shows_progress, const std::function<void(const Execution&)>& work);

}  // namespace rocsmith
