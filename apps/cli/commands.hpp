#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace rocsmith::cli {

/// One of the library's commands. `words` are the whole command line, and only the commands among them get
/// their options: making all of them would take longer than a small fit.
void add_analysis(CLI::App& program, const std::string& name, const std::vector<std::string>& words);
void add_export(CLI::App& program);

/// As a POSIX shell would take it.
std::string command_line(const std::vector<std::string>& words);

}  // namespace rocsmith::cli
