#include "command/options.hpp"

#include <fmt/format.h>

#include "core/parse_whole.hpp"
#include "core/require.hpp"
#include "core/rounding.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

void add_outcome_options(Options& options, OutcomeOptions& outcome, bool required) {
  options.group("Data");
  options.add("outcome", outcome.column, "COL", "The column that tells cases from controls").required =
      required;
  options.add("case", outcome.case_labels, "A,B", "The cases' labels, unless they are 1, true, yes or case");
  options.add("control", outcome.control_labels, "A,B", "The controls' labels");
}

void add_marker_options(Options& options, DataOptions& data) {
  options.group("Data");
  options.add("markers", data.markers, "A,B",
              "Names, patterns such as 'IL*', or ranges such as m1..m9. Default: every\nnumeric column but "
              "identifiers, design and outcomes");
  options.add("exclude", data.exclude, "A,B", "Columns that are not markers");
  add_high_label_option(options, data);
}

void add_terms_option(Options& options, DataOptions& data) {
  options.add_repeated("terms", data.terms, "LIST",
                       "In place of --markers: expressions, such as\n'log(CA125), HE4/creatinine, age > 50, "
                       "site'. Odd names go in backticks");
}

void add_subgroup_option(Options& options, DataOptions& data) {
  options.group("In whom it works");
  options.add("subgroup", data.subgroups, "A,B",
              "Results by the levels of these columns, or by a condition such as 'age>=50'");
}

void add_adjust_option(Options& options, DataOptions& data) {
  options.add("adjust", data.covariates, "A,B",
              "The ROC curve adjusted for these covariates. factor(A) takes codes as levels");
}

void add_wording_options(Options& options, Wording& wording) {
  options.group("Figures");
  options.add_repeated("title", wording.titles, "FIGURE=TEXT",
                       "A figure's title, such as 'roc=Validation cohort'. Repeatable");
  options.add_repeated("x-label", wording.x_labels, "FIGURE=TEXT", "The label of its horizontal axis");
  options.add_repeated("y-label", wording.y_labels, "FIGURE=TEXT", "The label of its vertical axis");
  options.add_repeated("label", wording.labels, "NAME=TEXT",
                       "What the figures call a marker, a method or a level");
}

void add_high_label_option(Options& options, DataOptions& data) {
  options.add("high-label", data.high_labels, "COL=LABEL",
              "The label that counts as 1 in a text marker, such as sex=male");
}

void add_independent_option(Options& options, bool& independent) {
  options.add_flag("independent", independent, true,
                   "Each row is a different subject, though an id or a whole row repeats");
}

void add_fpf_options(Options& options, std::optional<double>& fpf, const char* help) {
  const auto add = [&](const char* name, const char* its_help, bool is_complement) {
    options.add_number(name, its_help, [&fpf, is_complement](double value) {
      if (fpf) throw InputError("--specificity is 1 - --fpf: give only one of them");
      require(!is_complement || (value >= 0 && value < 1),
              "--specificity is a fraction below 1 (write 95% as 0.95)", value);
      // Rounded, since 1 - 0.95 is not quite 0.05.
      fpf = is_complement ? to_digits(1 - value, 12) : value;
    });
  };
  add("fpf", help, false);
  add("specificity", "The same as --fpf 1-X", true);
}

void add_grouping_options(Options& options, GroupingOptions& grouping) {
  options.group("Several rows for a subject");
  options.add("subject", grouping.subject, "COL",
              "Keeps a subject's rows together, and weighs subjects equally");
  options.add("pair", grouping.pair, "COL", "Keeps each matched pair or set together");
  options.add("visit", grouping.visit, "COL",
              "The rows are follow-up visits, and a case is a progression visit");
  options.add("weights", grouping.weights, "NAME",
              "subject (default) or visit (each row equal; default with --visit)");
  add_independent_option(options, grouping.independent);
}

void add_target_options(Options& options, TargetOptions& target) {
  options.group("Target");
  options.add(
      "target", target.target, "NAME",
      list_of(measure_names()) + ".\nDefault: tpf with --fpf, specificity with --sensitivity, else auc");
  add_fpf_options(options, target.fpf,
                  "The false-positive fraction of tpf, and the end of pauc. Default: 0.1");
  options.add("fpf-from", target.fpf_from, "X", "The start of pauc. Default: 0");
  options.add("sensitivity", target.sensitivity, "X",
              "For specificity, and the start of pauc-sensitivity. Default: 0.9");
  options.add("sensitivity-to", target.sensitivity_to, "X", "The end of pauc-sensitivity. Default: 1");
}

void add_method_options(Options& options, MethodOptions& method, IncompleteRows& incomplete) {
  add_target_options(options, method.target);
  options.group("Preprocessing");
  options.add("transform", method.transform, "NAME",
              "none, log, auto (logs of skewed markers), or curve (a learned curve for\neach marker)");
  options.add_choice("missing", "drop", "median",
                     "drop the row, or fill in the training median. Default: drop, unless\nthat would lose "
                     "over a fifth of a class",
                     [&](bool fills) {
                       method.impute_median = fills;
                       incomplete = fills ? IncompleteRows::fill : IncompleteRows::drop;
                     });

  SearchOptions& search = method.search;
  options.group("Search");
  options.add("bandwidth", search.bandwidth, "X",
              "Of a smooth objective, in SDs of the score. Default: by sample size");
  options.add("starts", search.starts, "N", "For NLopt's optimizers. Default: 3 for smooth-auc, else 9");
  options.add("grid-points", search.grid_points, "N",
              "For grid: steps around a full circle. Default: 360, or 72 for 4 markers");
  options.add("effort", search.effort, "X", "Multiplies the work of global. Default: 1");
  options.add("budget", search.budget, "X",
              "For exact with 3 or 4 markers: millions of comparisons. Default: 1000");
  options.add("ridge", search.ridge, "X",
              "A penalty on the squared coefficients of a smooth objective or logistic");
  options.add("lasso", search.lasso, "X", "A penalty on their sizes, which drops markers");
}

void add_panel_options(Options& options, PanelOptions& panel) {
  options.group("Small panels");
  options.add_text("max-markers", "K",
                   "Choose at most this many, from the training rows; or auto, for the\nfewest that do not "
                   "do detectably worse than all",
                   [&panel](const std::string& text) {
                     panel.chooses_size = lower_case(text) == "auto";
                     if (!panel.chooses_size) convert(text, "max-markers", panel.max_markers.emplace());
                   });
  options.add("keep", panel.keep, "A,B", "Markers or covariates that must stay in");
  options.add("positive", panel.positive, "A,B",
              "Markers whose coefficients may not be negative, or whose curves may not fall");
  options.add("negative", panel.negative, "A,B",
              "Markers whose coefficients may not be positive, or whose curves may not rise");
}

void add_prevalence_option(Options& options, std::optional<double>& prevalence, bool& is_cohort,
                           const char* help) {
  options.add_text("prevalence", "X", fmt::format("{}.\nOr sample, if the rows are a cohort", help),
                   [&](const std::string& text) {
                     is_cohort = lower_case(text) == "sample";
                     if (!is_cohort) convert(text, "prevalence", prevalence.emplace());
                   });
}

void add_zone_options(Options& options, CutoffOptions& cutoff) {
  options.add("rule-out", cutoff.rule_out, "X",
              "Two thresholds: a score is low up to the one with this sensitivity");
  options.add("rule-in", cutoff.rule_in, "X",
              "And high above the one with this specificity. --assure covers both");
  options.add("assure-rule-out", cutoff.assure_rule_out, "X",
              "Assure that sensitivity alone, with this confidence");
  options.add("assure-rule-in", cutoff.assure_rule_in, "X", "Assure that specificity alone");
}

void add_cutoff_options(Options& options, CutoffOptions& cutoff, const char* prevalence_help,
                        std::vector<std::string>* given) {
  options.group("Threshold");
  const std::string rules =
      "specificity (at --fpf), sensitivity (at --sensitivity), youden, corner\nor cost. Default: the "
      "target's own point, or youden for the AUC";
  if (given != nullptr) {
    options.add("cutoff", *given, "RULE", rules + ".\nOr a given cut-off: 37, or CA125=35,HE4=140");
  } else {
    options.add("cutoff", cutoff.rule, "RULE", rules);
  }
  options.add("cost", cutoff.cost, "X", "How many false positives are as bad as one missed case");
  add_prevalence_option(options, cutoff.prevalence, cutoff.is_cohort, prevalence_help);
  options.add("assure", cutoff.assure, "X",
              "Assure the specificity or sensitivity with this confidence, such as 0.95");
}

void add_fold_options(Options& options, FoldOptions& folds, GroupingOptions& grouping) {
  options.group("Cross-validation");
  options.add("folds", folds.folds, "K", "Default: 10");
  options.add(
      "repeats", folds.repeats, "N",
      "With new folds each time. Default: for compare, until the seed hardly\nmatters; for screen, 1");
  options.add("fold-column", grouping.fold_column, "COL", "Your own folds");
  options.add("pooling", folds.pooling, "NAME",
              "controls (default): place each fold's scores among its training controls; or raw");
}

void add_level(Options& options, std::optional<double>& level) {
  options.add("level", level, "X", "Of the intervals. Default: 0.95");
}

void add_inference_options(Options& options, InferenceOptions& inference) {
  add_level(options, inference.level);
  options.add("bootstrap", inference.bootstrap, "N",
              "Percentile intervals from N resamples, for all but the AUC");
}

void add_shard_option(Options& options, int& shard, int& shards, const char* help) {
  options.add_text("shard", "I/N", help, [&](std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<int> part = parse_whole<int>(text.substr(0, slash));
    const std::optional<int> parts = parse_whole<int>(text.substr(slash + 1));
    if (slash == std::string::npos || !part || !parts) throw InputError("--shard is I/N, such as 3/8");
    shard = *part;
    shards = *parts;
  });
}

void add_reading_options(Options& options, ReadOptions& read) {
  options.group("Reading the file");
  options.add_repeated("where", read.where, "TEST",
                       "Use only the rows with 'site=A,B', 'stage!=IV' or 'age>=50'. Repeatable");
  options.add("sheet", read.sheet, "NAME", "The worksheet, by name or number");
  options.add_flag("transpose", read.transpose, true, "The samples are in columns");
  options.add("long", read.long_columns, "NAME,VALUE",
              "Each row is one assay of one sample: the columns of its name and its value");
  options.add("sample", read.sample, "COL", "For --long: the column of the samples' ids");
  options.add("take", read.take, "NAME",
              "first, last or mean: one value for each --subject, in the order of --visit;\nor for a sample "
              "that --long finds twice");
  options.add("count", read.count, "COL", "Each row stands for this many subjects");
  options.add("header-row", read.header_row, "N",
              "The row of column names, to pick a table; 0 if there is none");
  options.add("delimiter", read.delimiter, "NAME", "comma, semicolon, tab, bar or space, if it is not found");
  options.add("decimal", read.decimal, "NAME", "point or comma, where the file leaves it open");
  options.add("encoding", read.encoding, "NAME", "Such as windows-1252 or UTF-16. Default: UTF-8");
  options.add("na", read.codes.missing, "A,B", "More codes for a missing value, such as -999");
  options.add("below-limit", read.codes.below_limit, "A,B", "More codes for <LOD, such as ND");
  options.add("above-limit", read.codes.above_limit, "A,B",
              "More codes for a value above every measured one");
  options.add_flag("allow-extreme", read.allow_extreme, true,
                   "Believe values that look like codes, or like other units than a model's");
  options.add_flag("ignore-weights", read.ignore_weights, true,
                   "Count each row once, though an SPSS file has case weights");
  options.add("catalog", read.catalog, "FILE", "The SAS catalog that holds the value labels");
  options.add("join", read.join, "FILE", "A second file, such as one of outcomes, with a row for each id");
  options.add("by", read.join_by, "A,B", "The id column for --join; or its name in each file");
  options.add("join-sheet", read.join_sheet, "NAME", "The worksheet in the second file");
}

void add_unused_fpf(Options& options) {
  options.add_text("fpf", "X", "Accepted as by every analysis, but not used", [](const std::string& text) {
    double unused = 0;
    convert(text, "fpf", unused);
  });
}

std::string list_methods() {
  std::string text;
  const auto list = [&](const char* heading, const auto& entries) {
    text += heading;
    for (const auto& entry : entries) text += fmt::format("  {:26}{}\n", entry.name, entry.summary);
  };
  list("Methods:\n", built_in_methods());
  list("\nObjectives:\n", built_in_objectives());
  list("\nOptimizers (the default is the best for the objective):\n", built_in_optimizers());
  text.pop_back();
  return text;
}

}  // namespace rocsmith
