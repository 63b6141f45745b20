#pragma once

#include "command/options.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/validate/cross_validation.hpp"
#include "rocsmith/validate/score_tests.hpp"

// The options that several commands have.
namespace rocsmith {

void add_outcome_options(Options& options, OutcomeOptions& outcome, bool required = true);
void add_marker_options(Options& options, DataOptions& data);
void add_high_label_option(Options& options, DataOptions& data);
void add_independent_option(Options& options, bool& independent);
void add_grouping_options(Options& options, GroupingOptions& grouping);
/// --fpf, and --specificity as another way to give it.
void add_fpf_options(Options& options, std::optional<double>& fpf, const char* help);
void add_target_options(Options& options, TargetOptions& target);
/// The target, the preprocessing and the search.
void add_method_options(Options& options, MethodOptions& method, IncompleteRows& incomplete);
void add_panel_options(Options& options, PanelOptions& panel);
void add_cutoff_options(Options& options, CutoffOptions& cutoff, const char* prevalence_help);
void add_fold_options(Options& options, FoldOptions& folds, GroupingOptions& grouping);
void add_level(Options& options, std::optional<double>& level);
void add_inference_options(Options& options, InferenceOptions& inference);
void add_shard_option(Options& options, int& shard, int& shards, const char* help);
void add_reading_options(Options& options, ReadOptions& read);
/// For an analysis that has no false-positive fraction.
void add_unused_fpf(Options& options);

/// The registries, for the end of a command's help.
std::string list_methods();

}  // namespace rocsmith
