#include "command/analysis.hpp"
#include "report/page/pages.hpp"

namespace rocsmith {
namespace {

class PlanAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.group("The study");
    options.add("within", options_.within, "X", "The correlation between two visits of a subject").required =
        true;
    options.add("incidence", options_.incidence, "X", "The share of subjects who progress").required = true;
    options.add("between", options_.between, "X",
                "The correlation between partners' lasting levels, or between two markers");
    options.add_text("design", "NAME",
                     "single, paired or matched. Default: matched with --between, else single",
                     [this](const std::string& name) { options_.design = repeated_design_named(name); });
    options.add("auc", options_.aucs, "X,Y", "The true area, or one for each series. Default: 0.75");
    options.add("visits", options_.visits, "N", "A subject has from 1 to this many visits. Default: 6");
    options.add("subjects", options_.subjects, "N", "In each group, for the standard errors. Default: 100");
    add_unused_fpf(options);
    return {.summary = "How precise each weighting of `repeated` will be in a planned study",
            .examples = R"(
  rocsmith plan --within 0.5 --between 0.5 --incidence 0.3
  rocsmith plan --design paired --within 0.7 --between 0.4 --incidence 0.2 --auc 0.8,0.7 --subjects 300)",
            .details = "For the number of cases and controls that a study needs, see `size`.",
            .reads_data = false};
  }

  void run(const Inputs& /*inputs*/) override { plan_ = plan_study(options_); }

  [[nodiscard]] Report report() const override { return report_on(plan_); }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override { return page_on(plan_); }

  PlanOptions options_;
  StudyPlan plan_;
};

}  // namespace

std::unique_ptr<Analysis> make_plan() { return std::make_unique<PlanAnalysis>(); }

}  // namespace rocsmith
