#include "command/analysis.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

class ScreenAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("size", options_.size, "K", "Markers in each panel. Default: 2");
    options.add("top", options_.top, "N", "How many panels to keep. Default: 20");
    options
        .add("objective", options_.method_names, "A,B",
             "OBJECTIVE[:OPTIMIZER]; the first ranks the panels. Default: the target")
        .alias = "methods";
    options.add_flag("cross-validate", options_.cross_validate, true,
                     "Cross-validate every panel, and rank by that");
    options.add_flag("no-selection-check", options_.check_selection, false,
                     "Skip the repeat of the screen within each fold");
    add_shard_option(options, options_.shard, options_.shards, "Do only part I of N");
    add_outcome_options(options, columns_.outcome);
    add_marker_options(options, columns_);
    add_terms_option(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_fold_options(options, options_.folds, columns_.grouping);
    add_method_options(options, options_, columns_.incomplete);
    return {.summary = "Fit every pair or triple of markers, and rank them",
            .examples = R"(
  rocsmith screen study.csv --outcome status --top 10
  rocsmith screen study.csv --outcome status --objective tpf,auc --cross-validate
  rocsmith screen study.csv --outcome status --size 3 --shard 1/8 --format json > part1.json
  rocsmith screen study.csv --outcome status --size 3 --merge part*.json)",
            .details = list_methods(),
            .tables = {estimates_table},
            .has_shards = true};
  }

  void run(const Inputs& inputs) override {
    std::vector<ScreenState> parts;
    for (const auto& [name, json] : inputs.job.shards) parts.push_back(parse_screen_shard(json, name));
    columns_.read = inputs.read;
    data_ = std::make_unique<Dataset>(load_dataset(inputs.job.data, columns_));
    inputs.share_with(options_);
    options_.method_names = join_bracketed(options_.method_names);
    screen_ = parts.empty() ? screen(data_->sample, options_, inputs.execution)
                            : merge_screens(data_->sample, options_, parts, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(screen_, data_->summary); }

 private:
  [[nodiscard]] Page make_page(const Execution& execution) const override {
    if (!screen_.is_whole())
      throw InputError(
          "one shard of a screen has no figures or report: make them when the shards are merged");
    const Model& top = screen_.panels.front().methods.front().fit.model;
    return page_on(screen_, leading_pairs(screen_, data_->sample, options_, execution),
                   plane_of(top, screen_.method_names[0], screen_.target, data_->sample, options_, execution),
                   *data_, options_);
  }
  [[nodiscard]] Columns make_table(std::string_view /*name*/) const override { return estimates_of(screen_); }

  DataOptions columns_;
  ScreenOptions options_;
  std::unique_ptr<Dataset> data_;
  Screen screen_;
};

}  // namespace

std::unique_ptr<Analysis> make_screen() { return std::make_unique<ScreenAnalysis>(); }

}  // namespace rocsmith
