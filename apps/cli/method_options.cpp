#include "method_options.hpp"

#include <fmt/format.h>

#include "data_options.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith::cli {

void add_input(CLI::App& command, Input& input, bool with_markers) {
  add_file_options(command, input.path, input.options.read);
  add_outcome_options(command, input.options.outcome);
  if (with_markers) add_marker_options(command, input.options);
  GroupingOptions& grouping = input.options.grouping;
  const auto add = [&](const char* flag, std::optional<std::string>& value, const char* type,
                       const char* help) {
    command.add_option(flag, value, help)->type_name(type)->group("Several rows for a subject");
  };
  add("--subject", grouping.subject, "COL", "Keeps a subject's rows together, and weighs subjects equally");
  add("--pair", grouping.pair, "COL", "Keeps each matched pair or set together");
  add("--visit", grouping.visit, "COL", "The rows are follow-up visits, and a case is a progression visit");
  add("--weights", grouping.weights, "NAME",
      "subject (default) or visit (each row equal; default with --visit)");
}

void add_target_options(CLI::App& command, TargetOptions& options) {
  const std::string group = "Target";
  command
      .add_option(
          "--target", options.target,
          list_of(measure_names()) + ".\nDefault: tpf with --fpf, specificity with --sensitivity, else auc")
      ->type_name("NAME")
      ->group(group);
  const auto add = [&](const char* flag, std::optional<double>& value, const char* help) {
    command.add_option(flag, value, help)->type_name("X")->group(group);
  };
  add("--fpf", options.fpf, "The false-positive fraction of tpf, and the end of pauc. Default: 0.1");
  add("--fpf-from", options.fpf_from, "The start of pauc. Default: 0");
  add("--sensitivity", options.sensitivity,
      "For specificity, and the start of pauc-sensitivity. Default: 0.9");
  add("--sensitivity-to", options.sensitivity_to, "The end of pauc-sensitivity. Default: 1");
}

void add_method_options(CLI::App& command, MethodOptions& options, Input& input) {
  add_target_options(command, options.target);
  command.add_option("--transform", options.transform, "none, log, or auto (logs of skewed markers)")
      ->type_name("NAME")
      ->group("Preprocessing");
  const auto set_missing = [&](const std::string& rule) {
    input.options.keep_incomplete = options.impute_median = rule == "median";
  };
  command
      .add_option_function<std::string>("--missing", set_missing,
                                        "drop the row (default), or fill in the training median")
      ->transform(CLI::IsMember({"drop", "median"}, CLI::ignore_case).description(""))
      ->type_name("drop|median")
      ->group("Preprocessing");

  SearchOptions& search = options.search;
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    command.add_option(flag, value, help)->type_name(type)->group("Search");
  };
  add("--bandwidth", search.bandwidth, "X",
      "Of a smooth objective, in SDs of the score. Default: by sample size");
  add("--starts", search.starts, "N", "For NLopt's optimizers. Default: 3 for smooth-auc, else 9");
  add("--grid-points", search.grid_points, "N", "For grid. Default: 360");
  add("--effort", search.effort, "X", "Multiplies the work of global. Default: 1");
  add("--budget", search.budget, "X",
      "For exact with 3 or 4 markers: millions of comparisons. Default: 1000");
  add("--ridge", search.ridge, "X",
      "A penalty on the squared coefficients of a smooth objective or logistic");
  add("--lasso", search.lasso, "X", "A penalty on their sizes, which drops markers");
}

void add_panel_options(CLI::App& command, PanelOptions& options) {
  const std::string group = "Small panels";
  command
      .add_option("--max-markers", options.max_markers, "Choose at most this many, from the training rows")
      ->type_name("K")
      ->group(group);
  add_list(command, "--keep", options.keep, "Markers or covariates that must stay in")->group(group);
  add_list(command, "--positive", options.positive, "Markers whose coefficients may not be negative")
      ->group(group);
  add_list(command, "--negative", options.negative, "Markers whose coefficients may not be positive")
      ->group(group);
}

void add_cutoff_options(CLI::App& command, CutoffOptions& options, const std::string& prevalence_help) {
  const auto add = [&](const char* flag, auto& value, const char* type, const std::string& help) {
    command.add_option(flag, value, help)->type_name(type)->group("Threshold");
  };
  add("--cutoff", options.rule, "RULE",
      "specificity (at --fpf), sensitivity (at --sensitivity), youden, corner\nor cost. Default: the "
      "target's own point, or youden for the AUC");
  add("--cost", options.cost, "X", "How many false positives are as bad as one missed case");
  add("--prevalence", options.prevalence, "X", prevalence_help);
  add("--assure", options.assure, "X", "Assure the specificity with this confidence, such as 0.95");
}

void add_fold_options(CLI::App& command, FoldOptions& options, Input& input) {
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    command.add_option(flag, value, help)->type_name(type)->group("Cross-validation");
  };
  add("--folds", options.folds, "K", "Default: 10");
  add("--repeats", options.repeats, "N", "With new folds each time. Default: 1");
  add("--fold-column", input.options.grouping.fold_column, "COL", "Your own folds");
  add("--pooling", options.pooling, "NAME",
      "controls (default): scale each fold by its training controls; or raw");
}

void add_level(CLI::App& command, std::optional<double>& level) {
  command.add_option("--level", level, "Of the intervals. Default: 0.95")->type_name("X");
}

void add_inference_options(CLI::App& command, InferenceOptions& options) {
  add_level(command, options.level);
  command
      .add_option("--bootstrap", options.bootstrap,
                  "Percentile intervals from N resamples, for all but the AUC")
      ->type_name("N");
}

std::string list_methods() {
  std::string text = "Methods:\n";
  for (const MethodEntry& entry : built_in_methods())
    text += fmt::format("  {:26}{}\n", entry.name, entry.summary);
  text += "\nObjectives:\n";
  for (const ObjectiveEntry& entry : built_in_objectives())
    text += fmt::format("  {:26}{}\n", entry.name, entry.summary);
  text += "\nOptimizers (the default is the best for the objective):\n";
  for (const OptimizerEntry& entry : built_in_optimizers())
    text += fmt::format("  {:26}{}\n", entry.name, entry.summary);
  return text + "\n";
}

}  // namespace rocsmith::cli
