#include "command/analysis.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/io/files.hpp"

namespace rocsmith {
namespace {

class EvaluateAnalysis : public Analysis {
 public:
  explicit EvaluateAnalysis(bool recalibrates) : recalibrates_(recalibrates) {}

  CommandInfo declare(Options& options) override {
    options.add("against", options_.against, "COL",
                "An existing test to compare with: a column, or a model's .json file");
    options.add_flag("against-lower", options_.against_lower, true, "A low value of that test means case");
    options.add("against-cutoff", options_.against_cutoff, "X",
                "That test's threshold, to compare the calls too");
    add_prevalence_option(options, options_.prevalence, options_.is_cohort,
                          "How common the disease is. Default: as in the model");
    if (recalibrates_)
      options.add_flag("intercept-only", changes_slope_, false,
                       "Move all the risks up or down, and keep their slope");
    options.add("min-sensitivity", options_.minimums[1], "X",
                "Test, one-sidedly, whether the sensitivity exceeds this");
    options.add("min-specificity", options_.minimums[2], "X", "The same for the specificity");
    options.add("min-auc", options_.minimums[0], "X", "The same for the AUC");
    add_inference_options(options, options_.inference);
    add_outcome_options(options, columns_.outcome);
    add_high_label_option(options, columns_);
    add_subgroup_option(options, columns_);
    options.add("site", columns_.site, "COL", "Results by site, pooled, and what to expect at a new one");
    add_adjust_option(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_target_options(options, options_.target);
    if (recalibrates_) {
      return {.summary = "Give a model's risks the level and spread of a new clinic's subjects",
              .examples = R"(
  rocsmith recalibrate model.json clinic.csv --outcome status --prevalence sample --output updated.json)",
              .details = "It needs --prevalence. The score and the thresholds stay as they are.",
              .takes_models = CommandInfo::Models::one,
              .makes_model = true};
    }
    return {.summary = "Judge a stored model and its threshold on new subjects",
            .examples = R"(
  rocsmith evaluate model.json validation.csv --outcome status --against CA125 --against-cutoff 35
  rocsmith evaluate model.json validation.csv --outcome status --subgroup stage --min-specificity 0.8)",
            .details = "The target and the outcome's labels default to the model's.",
            .takes_models = CommandInfo::Models::one};
  }

  void run(const Inputs& inputs) override {
    frozen_ = inputs.job.models.front().second;
    columns_.read = inputs.read;
    options_.seed = inputs.seed;
    if (recalibrates_ && !options_.prevalence && !options_.is_cohort)
      throw InputError(
          "recalibration needs the new clinic's --prevalence, or --prevalence sample if the rows are a "
          "cohort");
    std::optional<Model> other;
    if (inputs.job.models.size() > 1) {
      if (options_.against) throw InputError("--against is given twice");
      std::tie(options_.against, other) = inputs.job.models.back();
    } else if (options_.against && lower_case(*options_.against).ends_with(".json")) {
      other = load_model(*options_.against);
    }
    std::optional<RivalSource> rival;
    if (options_.against) rival = {*options_.against, other ? &*other : nullptr};
    if (other) options_.against_risk = other->risk;
    if (rival && other) options_.against_calls = rival->calls_name();
    data_ = std::make_unique<Dataset>(load_for_model(inputs.job.data, columns_, frozen_, rival));
    options_.columns = data_->columns;
    data_->require_order(data_->unordered_markers);
    evaluation_ = evaluate(frozen_, data_->sample, options_, inputs.execution);
    if (recalibrates_)
      updated_ = recalibrate(frozen_, data_->sample, evaluation_.population.value(), changes_slope_,
                             data_->summary.source, inputs.execution);
  }

  [[nodiscard]] std::optional<Model> model() const override { return updated_; }

  [[nodiscard]] Report report() const override {
    return report_on(evaluation_, data_->summary, updated_ ? &*updated_ : nullptr);
  }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override {
    return page_on(evaluation_, frozen_, *data_, options_, updated_ ? &*updated_ : nullptr);
  }

  bool recalibrates_;
  bool changes_slope_ = true;
  std::optional<Model> updated_;
  DataOptions columns_;
  EvaluateOptions options_;
  Model frozen_;
  std::unique_ptr<Dataset> data_;
  Evaluation evaluation_;
};

}  // namespace

std::unique_ptr<Analysis> make_evaluate() { return std::make_unique<EvaluateAnalysis>(false); }
std::unique_ptr<Analysis> make_recalibrate() { return std::make_unique<EvaluateAnalysis>(true); }

}  // namespace rocsmith
