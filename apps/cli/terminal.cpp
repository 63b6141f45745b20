#include "terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <utility>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith::cli {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::stop_source& stop_source() {
  static std::stop_source source;
  return source;
}

void to_standard_error(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

class ProgressBar {
 public:
  static ProgressBar& only() {
    static ProgressBar bar;
    return bar;
  }

  void draw(std::string_view stage, std::size_t done, std::size_t total) {
    constexpr std::size_t width = 30;
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < next_ || total == 0) return;
    next_ = Clock::now() + 100ms;
    visible_ = true;
    const std::size_t filled = std::min(width, width * done / total);
    to_standard_error(fmt::format("\r\033[K{} [{:#<{}}{:.<{}}] {}%", stage, "", filled, "", width - filled,
                                  100 * done / total));
  }

  void clear() {
    if (std::exchange(visible_, false)) to_standard_error("\r\033[K");
  }

 private:
  std::mutex mutex_;
  Clock::time_point next_ = Clock::now() + 400ms;
  bool visible_ = false;
};

}  // namespace

void catch_interrupts() {
  stop_source();  // Made now, since a handler must not allocate. With no callbacks, a request is one atomic
                  // write.
  struct sigaction action {};
  action.sa_handler = [](int) { stop_source().request_stop(); };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  // Past a file size limit, fail the write and tidy up, as for a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

std::stop_token interruption() { return stop_source().get_token(); }

Execution::Progress progress_bar() {
  if (isatty(STDERR_FILENO) == 0) return {};
  ProgressBar& bar = ProgressBar::only();
  return
      [&bar](std::string_view stage, std::size_t done, std::size_t total) { bar.draw(stage, done, total); };
}

void write_result(std::string_view text) {
  ProgressBar::only().clear();
  if (interruption().stop_requested()) throw Cancelled();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the result");
  }
}

void write_note(std::string_view text) {
  ProgressBar::only().clear();
  to_standard_error(fmt::format("Note: {}\n", printable(text)));
}

void write_error(std::string_view text) {
  ProgressBar::only().clear();
  to_standard_error(fmt::format("rocsmith: {}\n", printable(text)));
}

}  // namespace rocsmith::cli
