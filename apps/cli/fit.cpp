#include "method_options.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/model/model_file.hpp"
#include "rocsmith/report/model_reports.hpp"

namespace rocsmith::cli {
namespace {

struct FitArguments {
  Input input;
  FitOptions options;
  std::optional<std::string> output;
};

void run(FitArguments& arguments, const Session& session) {
  if (arguments.output) check_output_path(*arguments.output, arguments.input.files());
  arguments.options.seed = session.seed;
  const Execution execution = session.execution();
  const Dataset data = arguments.input.load();
  PanelFit result = fit_panel(data.sample, arguments.options, execution);
  result.model.data = data.summary;
  execution.check_stop();
  if (arguments.output) write_file(*arguments.output, write_model(result.model));
  session.show(report_on(result));
}

}  // namespace

void add_fit(CLI::App& program) {
  const auto arguments = std::make_shared<FitArguments>();
  CLI::App& command =
      add_command(program, "fit", "Fit one panel, and store it as a model", list_methods() + R"(Examples:
  rocsmith fit study.csv --outcome status --fpf 0.1 --output model.json
  rocsmith fit study.csv --outcome group --case cancer --markers CA125,HE4 --objective auc)",
                  [arguments](const Session& session) { run(*arguments, session); });
  command
      .add_option("--objective", arguments->options.objective,
                  "What to maximise, or a method; listed below. Default: auto")
      ->type_name("NAME");
  command.add_option("--optimizer", arguments->options.optimizer, "How to maximise it; listed below")
      ->type_name("NAME");
  command.add_option("--output", arguments->output, "Write the model here, as JSON")->type_name("FILE");
  command
      .add_option("--bootstrap", arguments->options.bootstrap, "Refits for intervals around the coefficients")
      ->type_name("N");
  add_level(command, arguments->options.level);
  add_input(command, arguments->input);
  add_method_options(command, arguments->options, arguments->input);
  add_panel_options(command, arguments->options.panel);
  add_cutoff_options(command, arguments->options.cutoff,
                     "How common the disease is; adds a calibrated risk to the model");
}

}  // namespace rocsmith::cli
