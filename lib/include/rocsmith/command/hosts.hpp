#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rocsmith/core/execution.hpp"

namespace rocsmith {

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

enum class Host { r, python };

/// The library's messages name options as the command line does. This rewrites them as the host's users type
/// them: "--missing drop" becomes `missing = "drop"` in R. Users' own text, which is in quotes, stays.
std::string with_argument_names(std::string_view message, Host host);

}  // namespace rocsmith
