#include "command/analysis.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/io/follow_up.hpp"

namespace rocsmith {
namespace {

class PrognosisAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.group("Data");
    options.add("time", columns_.time, "COL", "How long until the event, or until the subject was last seen")
        .required = true;
    options.add("event", columns_.event.column, "COL", "Whether the event happened then").required = true;
    options.add("case", columns_.event.case_labels, "A,B",
                "The labels of an event, unless they are 1, true or yes");
    options.add("control", columns_.event.control_labels, "A,B", "The labels of a censored time");
    options.add("markers", columns_.marker.columns, "COL", "The marker");
    options.add("subject", columns_.subject, "COL", "Whose row it is");
    options.add("visit", columns_.visit, "COL", "Use each subject's first visit, by this number or date");
    add_independent_option(options, columns_.independent);
    options.group("Results");
    options.add("cutoff", options_.cutoff, "X",
                "Default: the best for these data, or the threshold of a model fitted to others");
    options.add("times", options_.times, "X,Y", "For the numbers at risk. Default: round times");
    add_level(options, options_.level);
    add_unused_fpf(options);
    return {.summary = "Survival on either side of a cut-off: Kaplan-Meier, log-rank and hazard ratio",
            .examples = R"(
  rocsmith prognosis cohort.csv --time months --event relapsed --markers glucose --cutoff 114
  rocsmith prognosis visits.csv --time futime --event died --subject id --visit day --model model.json)",
            .details = "Each row is a subject, unless --subject and --visit are given.",
            .tables = {{"curves", "the Kaplan-Meier curves"}},
            .takes_models = CommandInfo::Models::optional};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    columns_.marker.models = inputs.job.models;
    data_ = load_survival(inputs.job.data, columns_);
    options_.seed = inputs.seed;
    result_ = prognosis(data_.sample, options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(result_, data_.summary); }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override {
    return page_on(result_, data_, columns_);
  }
  [[nodiscard]] Columns make_table(std::string_view /*name*/) const override { return curves_table(result_); }

  SurvivalFileOptions columns_;
  PrognosisOptions options_;
  SurvivalData data_;
  Prognosis result_;
};

}  // namespace

std::unique_ptr<Analysis> make_prognosis() { return std::make_unique<PrognosisAnalysis>(); }

}  // namespace rocsmith
