#include <fmt/ranges.h>

#include "command/analysis.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

class CompareAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add(
        "methods", options_.method_names, "A,B",
        "Methods, or OBJECTIVE[:OPTIMIZER]; listed below. Each may have options,\nas in logistic(ridge=1). "
        "Default: best-marker, logistic, the target's\nempirical and smooth objectives, auto, curves");
    options.add("reference", options_.reference, "NAME",
                "The method that differences are from. Default: logistic");
    options.add("permutations", options_.permutations, "N",
                "Test the whole procedure against N shuffles of the outcome");
    add_shard_option(options, options_.shard, options_.shards, "Do only part I of N of the permutations");
    options.add_flag("no-intervals", options_.intervals, false, "Estimates only");
    add_level(options, options_.level);
    add_outcome_options(options, columns_.outcome);
    add_marker_options(options, columns_);
    add_terms_option(options, columns_);
    options.add("id", id_, "COL", "Copy this column to --scores");
    options.add("carry", columns_.carried, "A,B", "And these");
    options.group("Added value");
    options.add_repeated(
        "base", base_, "A,B",
        "What is known already: do the other markers add to it?\nDefault methods: logistic, auto");
    options.add_repeated(
        "set", sets_, "NAME=A,B",
        "Compare named sets of markers, on the same folds. Repeatable.\nDefault method: auto");
    add_subgroup_option(options, columns_);
    options.add("site", columns_.site, "COL",
                "Leave out one site at a time, and say what to expect at a new one");
    add_grouping_options(options, columns_.grouping);
    add_fold_options(options, options_.folds, columns_.grouping);
    add_method_options(options, options_, columns_.incomplete);
    add_panel_options(options, options_.panel);
    add_cutoff_options(options, options_.cutoff,
                       "How common the disease is; adds held-out calibration and net benefit");
    add_zone_options(options, options_.cutoff);
    return {.summary = "Cross-validate several methods on the same folds",
            .examples = R"(
  rocsmith compare study.csv --outcome status --fpf 0.1 --report study.html --figures figures
  rocsmith compare study.csv --outcome status --methods logistic,auc:sequential,lasso,forest --repeats 5
  rocsmith compare study.csv --outcome status --methods auto --max-markers 4 --keep age
  rocsmith compare study.csv --outcome status --base age,CA19_9 --site hospital --subgroup stage)",
            .details = list_methods(),
            .tables = {{"scores", "the held-out scores"}},
            .has_shards = true};
  }

  void run(const Inputs& inputs) override {
    for (const auto& [name, json] : inputs.job.shards)
      options_.merge.push_back(parse_permutation_shard(json, name));
    columns_.read = inputs.read;
    prepare();
    data_ = std::make_unique<Dataset>(load_dataset(inputs.job.data, columns_));
    data_->require_order(options_.panel.positive);
    data_->require_order(options_.panel.negative);
    inputs.share_with(options_);
    if (options_.cutoff.is_cohort) options_.cutoff.prevalence = share_of_cases(data_->sample);
    options_.columns = data_->columns;
    if (!data_->marker_lists.empty()) options_.base = data_->marker_lists[0];
    for (std::size_t k = 0; k < options_.sets.size(); ++k)
      options_.sets[k].markers = data_->marker_lists[k + 1];
    options_.method_names = join_bracketed(options_.method_names);
    comparison_ = compare(data_->sample, options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(comparison_, data_->summary); }

 private:
  [[nodiscard]] Page make_page(const Execution& execution) const override {
    return page_on(comparison_, plane_of(comparison_, data_->sample, options_, execution), *data_, options_);
  }
  [[nodiscard]] Columns make_table(std::string_view /*name*/) const override {
    return held_out_scores(comparison_, data_->sample.cases(), data_->row_numbers,
                           data_->grouping.fold_labels, data_->carried);
  }

  void prepare() {
    if (id_) columns_.carried.insert(columns_.carried.begin(), *id_);
    columns_.id = id_;
    if (columns_.site) {
      if (columns_.grouping.fold_column || options_.folds.folds || options_.folds.repeats)
        throw InputError(
            "--folds, --repeats and --fold-column have no effect with --site, which makes each site a fold");
      columns_.grouping.fold_column = columns_.site;
    }
    if (base_.empty() && sets_.empty()) return;
    columns_.marker_lists = {fmt::format("{}", fmt::join(base_, ","))};
    for (const std::string& set : sets_) {
      const std::size_t cut = set.find('=');
      if (cut == std::string::npos)
        throw InputError(fmt::format("--set is NAME=A,B, but it is {}", in_quotes(set)));
      options_.sets.push_back({set.substr(0, cut), {}});
      columns_.marker_lists.push_back(set.substr(cut + 1));
    }
  }

  std::optional<std::string> id_;
  std::vector<std::string> base_;
  std::vector<std::string> sets_;
  DataOptions columns_;
  CompareOptions options_;
  std::unique_ptr<Dataset> data_;
  Comparison comparison_;
};

}  // namespace

std::unique_ptr<Analysis> make_compare() { return std::make_unique<CompareAnalysis>(); }

}  // namespace rocsmith
