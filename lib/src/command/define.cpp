#include "command/analysis.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

class DefineAnalysis : public Analysis {
 public:
  CommandInfo declare(Options& options) override {
    options.group("The formula");
    options.add("score", definition_.score, "TEXT", "An expression of the columns. Odd names go in backticks")
        .required = true;
    options
        .add("threshold", definition_.threshold, "TEXT",
             "A score above it is called a case: a number, or an expression")
        .required = true;
    options.add("low-threshold", definition_.low_threshold, "X",
                "A second threshold, up to which a score is low");
    options.add_flag("log-odds", definition_.log_odds, true,
                     "The score is the log odds of disease, so the model gives a risk");
    options.add("prevalence", definition_.prevalence, "X", "How common the disease is where that risk holds");
    options.add_repeated("levels", definition_.levels, "COL=A,B",
                         "All the labels of a text column, unless the formula names them. Repeatable");
    add_target_options(options, definition_.target);
    return {.summary = "Store a published formula as a model",
            .examples = R"x(
  rocsmith define --score '-12 + 2.38*log(HE4) + 0.0626*log(CA125)' --threshold -2.05 --log-odds --output model.json
  rocsmith define --score 'CA125' --threshold 'if(menopause == "post", 35, 65)' --levels menopause=pre,post)x",
            .details =
                "Expressions have + - * / ^, comparisons, & and |, and log, log2, log10, exp, sqrt, abs, "
                "min, max and if.",
            .reads_data = false,
            .makes_model = true,
            .has_page = false};
  }

  void run(const Inputs& /*inputs*/) override { model_ = define_model(definition_); }

  [[nodiscard]] Report report() const override { return report_on(model_); }
  [[nodiscard]] std::optional<Model> model() const override { return model_; }

 private:
  Definition definition_;
  Model model_;
};

}  // namespace

std::unique_ptr<Analysis> make_define() { return std::make_unique<DefineAnalysis>(); }

}  // namespace rocsmith
