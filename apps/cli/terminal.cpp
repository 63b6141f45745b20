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
using Seconds = std::chrono::duration<double>;
using namespace std::chrono_literals;

std::stop_source& stop_source() {
  static std::stop_source source;
  return source;
}

void to_standard_error(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

std::string in_words(Seconds time) {
  if (time < 90s) return fmt::format("{:.0f} s", time / 1s);
  return time < 90min ? fmt::format("{:.0f} min", time / 1min) : fmt::format("{:.1f} h", time / 1h);
}

class ProgressBar {
 public:
  static ProgressBar& only() {
    static ProgressBar bar;
    return bar;
  }

  void draw(std::string_view stage, std::size_t done, std::size_t total) {
    constexpr std::size_t width = 30;
    const std::scoped_lock lock(mutex_);
    const Clock::time_point now = Clock::now();
    if (stage != stage_ || done < done_at_start_) {
      stage_ = stage;
      start_ = now;
      done_at_start_ = done;
    }
    if (now < next_ || total == 0) return;
    next_ = now + 100ms;
    // The first steps say little about the pace.
    const Seconds left = now - start_ > 2s && done > done_at_start_ && done < total
                             ? Seconds(now - start_) * static_cast<double>(total - done) /
                                   static_cast<double>(done - done_at_start_)
                             : 0s;
    if (left > 1min && !std::exchange(has_warned_, true)) {
      clear();
      to_standard_error(
          fmt::format("This will take a while: about {} more for {}.\n", in_words(left), stage));
    }
    if (!is_terminal_) return;
    visible_ = true;
    const std::size_t filled = std::min(width, width * done / total);
    to_standard_error(fmt::format("\r\033[K{} [{:#<{}}{:.<{}}] {}%{}", stage, "", filled, "", width - filled,
                                  100 * done / total, left > 0s ? ", " + in_words(left) + " left" : ""));
  }

  void clear() {
    if (std::exchange(visible_, false)) to_standard_error("\r\033[K");
  }

 private:
  std::mutex mutex_;
  Clock::time_point next_ = Clock::now() + 400ms;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool visible_ = false;
  bool has_warned_ = false;
  std::string stage_;
  Clock::time_point start_;
  std::size_t done_at_start_ = 0;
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
