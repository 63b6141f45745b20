#pragma once

#include "command.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/validate/cross_validation.hpp"
#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith::cli {

/// The file and columns of an analysis of cases against controls.
struct Input {
  std::string path;
  DataOptions options;

  /// Those that an output must not replace.
  [[nodiscard]] std::vector<std::string> files() const { return {path, options.read.join.value_or(path)}; }
  [[nodiscard]] Dataset load() const { return load_dataset(path, options); }
};

/// DATA, --outcome, --markers, --subject and their kin.
void add_input(CLI::App& command, Input& input, bool with_markers = true);
void add_target_options(CLI::App& command, TargetOptions& options);
/// The target, the preprocessing and the search. --missing also tells `input` to keep incomplete rows.
void add_method_options(CLI::App& command, MethodOptions& options, Input& input);

void add_panel_options(CLI::App& command, PanelOptions& options);
void add_cutoff_options(CLI::App& command, CutoffOptions& options, const std::string& prevalence_help);
void add_fold_options(CLI::App& command, FoldOptions& options, Input& input);
void add_level(CLI::App& command, std::optional<double>& level);
void add_inference_options(CLI::App& command, InferenceOptions& options);

/// The registries, for the end of a command's help.
std::string list_methods();

}  // namespace rocsmith::cli
