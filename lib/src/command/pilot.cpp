#include "command/analysis.hpp"
#include "report/page/pages.hpp"

namespace rocsmith {
namespace {

class PilotAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("objective", options_.method, "NAME",
                "A method, or OBJECTIVE[:OPTIMIZER]; listed below. Default: auto");
    add_level(options, options_.level);
    add_outcome_options(options, columns_.outcome);
    add_marker_options(options, columns_);
    add_terms_option(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_method_options(options, options_, columns_.incomplete);
    add_panel_options(options, options_.panel);
    return {.summary = "What two or four times a pilot's subjects would bring",
            .examples = R"(
  rocsmith pilot study.csv --outcome status --max-markers 4 --report pilot.html)",
            .details = list_methods()};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    inputs.share_with(options_);
    data_ = std::make_unique<Dataset>(load_dataset(inputs.job.data, columns_));
    data_->require_order(options_.panel.positive);
    data_->require_order(options_.panel.negative);
    curve_ = learning_curve(data_->sample, options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(curve_, data_->summary); }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override {
    return page_on(curve_, *data_, options_);
  }

  DataOptions columns_;
  PilotOptions options_;
  std::unique_ptr<Dataset> data_;
  LearningCurve curve_;
};

}  // namespace

std::unique_ptr<Analysis> make_pilot() { return std::make_unique<PilotAnalysis>(); }

}  // namespace rocsmith
