#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/execution.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith::cli {

/// What every command is run with.
class Session {
 public:
  [[nodiscard]] Format format() const { return format_named(format_name); }
  /// Shows progress on a terminal, and stops at Ctrl-C.
  [[nodiscard]] Execution execution() const;
  /// The result to standard output, and its notes to standard error.
  void show(const Report& report) const;

  std::string format_name = "table";
  int threads = 0;
  std::uint64_t seed = 0;
};

/// Adds a command with --format, --threads and --seed. `examples` end its help.
CLI::App& add_command(CLI::App& program, const std::string& name, const std::string& summary,
                      const std::string& examples, std::function<void(const Session&)> run);

/// An option that takes a comma-separated list, and may be repeated.
CLI::Option* add_list(CLI::App& command, const std::string& flag, std::vector<std::string>& items,
                      const std::string& help);

// One file each.
void add_roc(CLI::App& program);
void add_fit(CLI::App& program);
void add_compare(CLI::App& program);
void add_screen(CLI::App& program);
void add_predict(CLI::App& program);
void add_evaluate(CLI::App& program);
void add_export(CLI::App& program);
void add_repeated(CLI::App& program);
void add_plan(CLI::App& program);
void add_prognosis(CLI::App& program);
void add_inspect(CLI::App& program);

}  // namespace rocsmith::cli
