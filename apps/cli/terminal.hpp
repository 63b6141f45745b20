#pragma once

#include <stop_token>
#include <string_view>

#include "rocsmith/core/execution.hpp"

namespace rocsmith::cli {

/// The first Ctrl-C asks the work to stop; a second ends the program at once.
void catch_interrupts();
std::stop_token interruption();

/// Draws on a terminal only, and stays hidden for work that is over quickly. Anywhere, it says once that
/// there is over a minute to go.
Execution::Progress progress_bar();

void write_result(std::string_view text);
void write_note(std::string_view text);
void write_error(std::string_view text);

}  // namespace rocsmith::cli
