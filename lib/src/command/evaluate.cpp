#include "command/analysis.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {
namespace {

class EvaluateAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("against", options_.against, "COL", "An existing test to compare with, on the same subjects");
    options.add_flag("against-lower", options_.against_lower, true, "A low value of that test means case");
    options.add("against-cutoff", options_.against_cutoff, "X",
                "That test's threshold, to compare the calls too");
    options.add("prevalence", options_.prevalence, "X", "How common the disease is, for predictive values");
    add_inference_options(options, options_.inference);
    add_outcome_options(options, columns_.outcome);
    add_high_label_option(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_target_options(options, options_.target);
    return {.summary = "Judge a stored model and its threshold on new subjects",
            .examples = R"(
  rocsmith evaluate model.json validation.csv --outcome status --against CA125 --against-cutoff 35)",
            .details = "The target and the outcome's labels default to the model's.",
            .takes_models = CommandInfo::Models::one};
  }

  void run(const Inputs& inputs) override {
    frozen_ = inputs.job.models.front().second;
    columns_.read = inputs.read;
    options_.seed = inputs.seed;
    data_ = std::make_unique<Dataset>(load_for_model(inputs.job.data, columns_, frozen_, options_.against));
    data_->require_order(data_->unordered_markers);
    evaluation_ = evaluate(frozen_, data_->sample, options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(evaluation_, data_->summary); }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override {
    return page_on(evaluation_, frozen_, *data_, options_);
  }

  DataOptions columns_;
  EvaluateOptions options_;
  Model frozen_;
  std::unique_ptr<Dataset> data_;
  Evaluation evaluation_;
};

}  // namespace

std::unique_ptr<Analysis> make_evaluate() { return std::make_unique<EvaluateAnalysis>(); }

}  // namespace rocsmith
