#pragma once

#include <CLI/CLI.hpp>
#include <map>
#include <optional>

#include "rocsmith/command/command.hpp"

namespace rocsmith::cli {

/// The files that a command was asked to write.
class Outputs {
 public:
  void add_options(CLI::App& command, const CommandInfo& info);
  /// Before the work: refuses a path that cannot be written, or that would replace an input or another
  /// output.
  void check(const std::vector<std::string>& inputs);
  void write(const Result& result, const Execution& execution) const;

  [[nodiscard]] bool has_page() const { return report_ || figures_; }
  [[nodiscard]] bool has_report() const { return report_.has_value(); }

 private:
  /// What a figure must not replace.
  std::vector<std::string> in_use_;
  std::optional<std::string> model_;
  std::optional<std::string> report_;
  std::optional<std::string> figures_;
  std::map<std::string, std::optional<std::string>> tables_;
};

}  // namespace rocsmith::cli
