#include "method_options.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/io/new_data.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith::cli {
namespace {

struct EvaluateArguments {
  std::string model;
  Input input;
  EvaluateOptions options;
};

void run(EvaluateArguments& arguments, const Session& session) {
  const Model model = load_model(arguments.model);
  arguments.options.seed = session.seed;
  const Execution execution = session.execution();
  const Dataset data =
      load_for_model(arguments.input.path, arguments.input.options, model, arguments.options.against);
  session.show(report_on(evaluate(model, data.sample, arguments.options, execution), data.summary));
}

}  // namespace

void add_evaluate(CLI::App& program) {
  const auto arguments = std::make_shared<EvaluateArguments>();
  CLI::App& command =
      add_command(program, "evaluate", "Judge a stored model and its threshold on new subjects",
                  R"(The target and the outcome's labels default to the model's.

Example:
  rocsmith evaluate model.json validation.csv --outcome status --against CA125 --against-cutoff 35)",
                  [arguments](const Session& session) { run(*arguments, session); });
  EvaluateOptions& options = arguments->options;
  command.add_option("MODEL", arguments->model, "A file written by `fit --output`")
      ->required()
      ->type_name("");
  command.add_option("--against", options.against, "An existing test to compare with, on the same subjects")
      ->type_name("COL");
  command.add_flag("--against-lower", options.against_lower, "A low value of that test means case");
  command
      .add_option("--against-cutoff", options.against_cutoff,
                  "That test's threshold, to compare the calls too")
      ->type_name("X");
  command.add_option("--prevalence", options.prevalence, "How common the disease is, for predictive values")
      ->type_name("X");
  add_inference_options(command, options.inference);
  add_input(command, arguments->input, false);
  add_target_options(command, options.target);
}

}  // namespace rocsmith::cli
