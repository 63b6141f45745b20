#include "command.hpp"
#include "rocsmith/report/follow_up_reports.hpp"

namespace rocsmith::cli {
namespace {

struct PlanArguments {
  PlanOptions options;
  std::optional<std::string> design;
  std::optional<double> unused_fpf;
};

void run(PlanArguments& arguments, const Session& session) {
  if (arguments.design) arguments.options.design = repeated_design_named(*arguments.design);
  session.show(report_on(plan_study(arguments.options)));
}

}  // namespace

void add_plan(CLI::App& program) {
  const auto arguments = std::make_shared<PlanArguments>();
  CLI::App& command =
      add_command(program, "plan", "How precise each weighting of `repeated` will be in a planned study",
                  R"(Examples:
  rocsmith plan --within 0.5 --between 0.5 --incidence 0.3
  rocsmith plan --design paired --within 0.7 --between 0.4 --incidence 0.2 --auc 0.8,0.7 --subjects 300)",
                  [arguments](const Session& session) { run(*arguments, session); });
  PlanOptions& options = arguments->options;
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return command.add_option(flag, value, help)->type_name(type)->group("The study");
  };
  add("--within", options.within, "X", "The correlation between two visits of a subject")->required();
  add("--incidence", options.incidence, "X", "The share of subjects who progress")->required();
  add("--between", options.between, "X",
      "The correlation between partners' lasting levels, or between two markers");
  add("--design", arguments->design, "NAME",
      "single, paired or matched. Default: matched with --between, else single");
  add("--auc", options.aucs, "X,Y", "The true area, or one for each series. Default: 0.75")->delimiter(',');
  add("--visits", options.visits, "N", "A subject has from 1 to this many visits. Default: 6");
  add("--subjects", options.subjects, "N", "In each group, for the standard errors. Default: 100");
  add("--fpf", arguments->unused_fpf, "X", "Accepted as by every analysis, but not used");
}

}  // namespace rocsmith::cli
