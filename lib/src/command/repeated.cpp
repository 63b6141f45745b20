#include "command/analysis.hpp"
#include "report/page/pages.hpp"
#include "rocsmith/io/follow_up.hpp"

namespace rocsmith {
namespace {

class RepeatedAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    add_outcome_options(options, columns_.outcome);
    options.add("subject", columns_.subject, "COL", "Whose visit it is").required = true;
    options.add("visit", columns_.visit, "COL", "When it was: numbers or dates").required = true;
    options.add("markers", columns_.markers.columns, "A,B",
                "One marker, or two to compare: the first minus the second");
    options.add("lower", columns_.markers.lower, "A,B", "Markers whose low values point to progression");
    options.add("group", columns_.group, "COL",
                "Compare two groups: the label that sorts first, minus the other");
    options.add("pair", columns_.pair, "COL", "The matched pair; empty for a subject with no partner");
    options.group("Results");
    add_fpf_options(options, options_.fpf, "The end of the partial area. Default: 0.1");
    options.add("fpf-from", options_.fpf_from, "X", "Its start. Default: 0");
    add_level(options, options_.level);
    options.add_text("jackknife", "NAME", "For optimal weights: exact, grouped, or auto (default; by size)",
                     [this](const std::string& name) { options_.jackknife = optimal_jackknife_named(name); });
    return {.summary = "The AUC of a marker measured at each visit until progression",
            .examples = R"(
  rocsmith repeated visits.csv --outcome status --subject id --visit date --markers glucose
  rocsmith repeated visits.csv --outcome status --subject id --visit day --markers bili,albumin --lower albumin
  rocsmith repeated visits.csv --outcome status --subject id --visit day --markers bili --group arm --pair match)",
            .details =
                "Each row is a visit. The outcome is 1 at the visit where progression is found, and 0 at any "
                "other.",
            .tables = {{"curves", "the weighted ROC curves"}, {"subject-weights", "each subject's weights"}},
            .takes_models = CommandInfo::Models::optional};
  }

  void run(const Inputs& inputs) override {
    columns_.read = inputs.read;
    columns_.markers.models = inputs.job.models;
    data_ = load_visits(inputs.job.data, columns_);
    options_.seed = inputs.seed;
    options_.fitted_to_these_rows = data_.fitted_to_these_rows;
    result_ = repeated_auc(data_.study, options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(result_, data_.summary); }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override {
    return page_on(result_, data_, columns_);
  }
  [[nodiscard]] Columns make_table(std::string_view name) const override {
    return name == "curves" ? curves_table(data_.study, result_)
                            : columns_of(weights_table(data_.study, result_));
  }

  VisitFileOptions columns_;
  RepeatedOptions options_;
  VisitData data_;
  RepeatedAuc result_;
};

}  // namespace

std::unique_ptr<Analysis> make_repeated() { return std::make_unique<RepeatedAnalysis>(); }

}  // namespace rocsmith
