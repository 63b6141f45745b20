#include "command/analysis.hpp"
#include "report/page/pages.hpp"

namespace rocsmith {
namespace {

class SizeAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.group("What the study should show");
    TargetOptions& target = options_.target;
    options.add("target", target.target, "NAME",
                "auc (default), tpf, pauc, specificity or pauc-sensitivity; calls, for the\nsensitivity and "
                "specificity at a frozen threshold; difference, between two\ntests on the same subjects; or "
                "model, to develop one");
    add_fpf_options(options, target.fpf, "For tpf and pauc, or a difference in tpf. Default: 0.1");
    options.add("sensitivity", target.sensitivity, "X", "For specificity and pauc-sensitivity. Default: 0.9");
    options.add("expect", options_.expected, "X,Y",
                "The true value. For calls, both; for a difference, each test's");
    options.add("null", options_.null, "X,Y",
                "What the interval must lie above. Default: 0.5 for auc, 0 for a difference");
    options.add("power", options_.power, "X", "The chance that it does. Default: 0.9");
    options.add("width", options_.width, "X", "In place of those two: how wide the whole interval should be");
    add_level(options, options_.level);
    options.group("Assumptions");
    options.add("controls-per-case", options_.controls_per_case, "X", "Default: 1");
    options.add("sd-ratio", options_.sd_ratio, "X",
                "The SD of the cases' scores over the controls'. Default: 1");
    options.add("correlation", options_.correlation, "X",
                "For a difference: between the two scores, within a class. Default: 0.5");
    options.group("For a model");
    options.add("parameters", options_.parameters, "N", "How many coefficients are candidates");
    options.add("prevalence", options_.prevalence, "X", "The share of the subjects who will be cases");
    options.add("r-squared", options_.r_squared, "X", "Cox and Snell's, in place of the AUC in --expect");
    return {.summary = "How many cases and controls a study needs",
            .examples = R"(
  rocsmith size --target auc --expect 0.8 --null 0.7
  rocsmith size --target tpf --fpf 0.1 --expect 0.6 --width 0.2 --controls-per-case 3
  rocsmith size --target calls --expect 0.9,0.8 --null 0.8,0.7 --report size.html
  rocsmith size --target difference --expect 0.85,0.78 --correlation 0.6
  rocsmith size --target model --parameters 24 --prevalence 0.174 --expect 0.85)",
            .details = "To learn from a pilot's own table what more subjects would bring, see `pilot`.",
            .reads_data = false};
  }

  void run(const Inputs& inputs) override {
    options_.seed = inputs.seed;
    size_ = size_study(options_, inputs.execution);
  }

  [[nodiscard]] Report report() const override { return report_on(size_); }

 private:
  [[nodiscard]] Page make_page(const Execution& /*execution*/) const override { return page_on(size_); }

  SizeOptions options_;
  StudySize size_;
};

}  // namespace

std::unique_ptr<Analysis> make_size() { return std::make_unique<SizeAnalysis>(); }

}  // namespace rocsmith
