#pragma once

#include "command.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith::cli {

/// The DATA argument, and the options that say how to read it.
void add_file_options(CLI::App& command, std::string& path, ReadOptions& options);
/// --outcome, --case and --control.
void add_outcome_options(CLI::App& command, OutcomeOptions& options);
/// --markers and --exclude.
void add_marker_options(CLI::App& command, DataOptions& options);

}  // namespace rocsmith::cli
