#include "command/analysis.hpp"
#include "export/rounding.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

class FitAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.add("objective", options_.objective, "NAME",
                "What to maximise, or a method; listed below. Default: auto");
    options.add("optimizer", options_.optimizer, "NAME", "How to maximise it; listed below");
    options.add("bootstrap", options_.bootstrap, "N", "Refits for intervals around the coefficients");
    options.add_flag("cross-validate", options_.cross_validate, true,
                     "Add held-out figures. --report implies it");
    options.add_flag("points", options_.points, true,
                     "Add a chart of whole points, to work by hand. --report implies it");
    add_level(options, options_.level);
    add_outcome_options(options, columns_.outcome);
    add_marker_options(options, columns_);
    add_terms_option(options, columns_);
    add_grouping_options(options, columns_.grouping);
    add_method_options(options, options_, columns_.incomplete);
    add_panel_options(options, options_.panel);
    add_cutoff_options(options, options_.cutoff,
                       "How common the disease is; adds a calibrated risk to the model");
    add_zone_options(options, options_.cutoff);
    return {.summary = "Fit one panel, and store it as a model",
            .examples = R"(
  rocsmith fit study.csv --outcome status --fpf 0.1 --output model.json --report panel.html
  rocsmith fit study.csv --outcome group --case cancer --markers CA125,HE4 --objective auc
  rocsmith fit study.csv --outcome status --transform curve --max-markers auto --points
  rocsmith fit study.csv --outcome status --objective logistic --terms 'log(CA125), HE4/creatinine, site')",
            .details = list_methods(),
            .tables = {estimates_table},
            .makes_model = true};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    inputs.share_with(options_);
    data_ = std::make_unique<Dataset>(load_dataset(inputs.job.data, columns_));
    data_->require_order(options_.panel.positive);
    data_->require_order(options_.panel.negative);
    if (options_.cutoff.is_cohort) options_.cutoff.prevalence = share_of_cases(data_->sample);
    const bool was_asked = options_.cross_validate;
    options_.points = options_.points || inputs.job.for_page;
    options_.cross_validate = was_asked || inputs.job.for_page;
    fit_ = fit_panel(data_->sample, options_, inputs.execution);
    if (was_asked && !fit_.validation.value().comparison)
      throw InputError("the fit cannot be cross-validated: " + fit_.validation->reason);
    data_->describe_in(fit_.model);
    fit_.model.calls_changed_by_rounding = count_changed_calls(fit_.model, data_->sample, fit_.scores);
  }

  [[nodiscard]] Report report() const override { return report_on(fit_); }
  [[nodiscard]] Report report_for(Format format) const override { return report_on(fit_, format); }
  [[nodiscard]] std::vector<std::string> notes() const override {
    std::vector<std::string> all = data_->summary.notes;
    all.insert(all.end(), fit_.notes.begin(), fit_.notes.end());
    return all;
  }
  [[nodiscard]] std::optional<Model> model() const override { return fit_.model; }

 private:
  [[nodiscard]] Page make_page(const Execution& execution) const override {
    const Model& model = fit_.model;
    // Training figures alone would mislead a page's reader.
    return page_on(
        fit_, fit_.validation ? *fit_.validation : validate_fit(model, data_->sample, options_, execution),
        plane_of(model, model.method, model.target, data_->sample, options_, execution), *data_, options_);
  }
  [[nodiscard]] Columns make_table(std::string_view /*name*/) const override { return estimates_of(fit_); }

  DataOptions columns_;
  FitOptions options_;
  std::unique_ptr<Dataset> data_;
  PanelFit fit_;
};

}  // namespace

std::unique_ptr<Analysis> make_fit() { return std::make_unique<FitAnalysis>(); }

}  // namespace rocsmith
