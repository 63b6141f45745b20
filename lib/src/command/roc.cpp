#include "command/analysis.hpp"
#include "report/page/pages.hpp"

namespace rocsmith {
namespace {

class RocAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("lower", options_.lower, "A,B", "Markers in which a low value means case");
    options.add_choice("direction", "higher", "learn",
                       "higher means case (default), or learn each from the data",
                       [this](bool learns) { options_.learn_direction = learns; });
    columns_.incomplete = IncompleteRows::keep;
    options.add_choice(
        "missing", "keep", "drop", "keep a row for the markers that it has (default), or drop it for all",
        [this](bool drops) { columns_.incomplete = drops ? IncompleteRows::drop : IncompleteRows::keep; });
    options.add("reference", options_.reference, "COL",
                "Test each marker against this one. Default: all pairs");
    add_inference_options(options, options_.inference);
    add_outcome_options(options, columns_.outcome);
    add_marker_options(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_target_options(options, options_.target);
    add_cutoff_options(options, options_.cutoff, "How common the disease is, for predictive values");
    return {.summary = "Each marker alone: areas, cut-offs, and tests between markers",
            .examples = R"(
  rocsmith roc study.csv --outcome status --lower albumin
  rocsmith roc study.csv --outcome status --markers CA125 --fpf 0.05 --assure 0.95 --prevalence 0.01)",
            .tables = {{"curves", "every point of the curves"}, estimates_table}};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    options_.seed = inputs.seed;
    data_ = std::make_unique<Dataset>(load_dataset(inputs.job.data, columns_));
    if (!options_.learn_direction) data_->require_order(data_->unordered_markers);
    table_ = marker_table(data_->sample, options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(table_, data_->summary); }
  [[nodiscard]] Report report_for(Format format) const override {
    return report_on(table_, data_->summary, format);
  }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override {
    return page_on(table_, *data_, options_);
  }
  [[nodiscard]] Columns make_table(std::string_view name) const override {
    return name == estimates_table.name ? estimates_of(table_) : curves_of(table_, data_->sample);
  }

  DataOptions columns_;
  MarkerTableOptions options_;
  std::unique_ptr<Dataset> data_;
  MarkerTable table_;
};

}  // namespace

std::unique_ptr<Analysis> make_roc() { return std::make_unique<RocAnalysis>(); }

}  // namespace rocsmith
