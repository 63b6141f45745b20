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
    add_terms_option(options, columns_);
    add_subgroup_option(options, columns_);
    add_adjust_option(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_target_options(options, options_.target);
    add_cutoff_options(options, options_.cutoff, "How common the disease is, for predictive values",
                       &cutoffs_);
    return {.summary = "Each marker alone: areas, cut-offs, and tests between markers",
            .examples = R"(
  rocsmith roc study.csv --outcome status --lower albumin
  rocsmith roc study.csv --outcome status --markers CA125 --fpf 0.05 --assure 0.95 --prevalence 0.01
  rocsmith roc study.csv --outcome status --markers CA19_9 --cutoff 37 --subgroup stage --adjust age)",
            .tables = {{"curves", "every point of the curves"}, estimates_table}};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    options_.seed = inputs.seed;
    read_cutoffs();
    data_ = std::make_unique<Dataset>(load_dataset(inputs.job.data, columns_));
    if (!options_.learn_direction) data_->require_order(data_->unordered_markers);
    if (options_.cutoff.is_cohort) options_.cutoff.prevalence = share_of_cases(data_->sample);
    options_.columns = data_->columns;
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

  void read_cutoffs() {
    for (const std::string& item : cutoffs_) {
      const std::size_t cut = item.rfind('=');
      if (cutoffs_.size() == 1 && cut == std::string::npos &&
          item.find_first_of("0123456789") == std::string::npos) {
        options_.cutoff.rule = item;
        return;
      }
      auto& [name, value] =
          options_.given_cutoffs.emplace_back(cut == std::string::npos ? "" : item.substr(0, cut), 0);
      convert(item.substr(cut + 1), "cutoff", value);
    }
  }

  std::vector<std::string> cutoffs_;
  DataOptions columns_;
  MarkerTableOptions options_;
  std::unique_ptr<Dataset> data_;
  MarkerTable table_;
};

}  // namespace

std::unique_ptr<Analysis> make_roc() { return std::make_unique<RocAnalysis>(); }

}  // namespace rocsmith
