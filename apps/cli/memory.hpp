#pragma once

// How this program's memory is managed. The library leaves that to its host, since it affects the whole
// process.
namespace rocsmith::cli {

/// By default glibc hands freed memory back to the system, and the next step of a search has to ask for it
/// again.
void keep_freed_memory();

}  // namespace rocsmith::cli
