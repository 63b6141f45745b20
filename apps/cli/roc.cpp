#include "method_options.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith::cli {
namespace {

struct RocArguments {
  Input input;
  MarkerTableOptions options;
  std::string direction = "higher";
  std::optional<std::string> curves;
};

void run(RocArguments& arguments, const Session& session) {
  if (arguments.curves) check_output_path(*arguments.curves, arguments.input.files());
  MarkerTableOptions& options = arguments.options;
  options.seed = session.seed;
  options.learn_direction = arguments.direction == "learn";
  options.keep_curves = arguments.curves.has_value();
  const Execution execution = session.execution();
  const Dataset data = arguments.input.load();
  const MarkerTable table = marker_table(data.sample, options, execution);
  if (arguments.curves) write_file(*arguments.curves, render_csv(curves_of(table)));
  session.show(report_on(table, data.summary));
}

}  // namespace

void add_roc(CLI::App& program) {
  const auto arguments = std::make_shared<RocArguments>();
  CLI::App& command = add_command(
      program, "roc", "Each marker alone: areas, cut-offs, and tests between markers", R"(Examples:
  rocsmith roc study.csv --outcome status --lower albumin
  rocsmith roc study.csv --outcome status --markers CA125 --fpf 0.05 --assure 0.95 --prevalence 0.01)",
      [arguments](const Session& session) { run(*arguments, session); });
  MarkerTableOptions& options = arguments->options;
  add_list(command, "--lower", options.lower, "Markers in which a low value means case");
  command
      .add_option("--direction", arguments->direction,
                  "higher means case (default), or learn each from the data")
      ->transform(CLI::IsMember({"higher", "learn"}, CLI::ignore_case).description(""))
      ->type_name("NAME");
  command
      .add_option("--reference", options.reference, "Test each marker against this one. Default: all pairs")
      ->type_name("COL");
  command.add_option("--curves", arguments->curves, "Write every point of the curves here, as CSV")
      ->type_name("FILE");
  add_inference_options(command, options.inference);
  add_input(command, arguments->input);
  add_target_options(command, options.target);
  add_cutoff_options(command, options.cutoff, "How common the disease is, for predictive values");
}

}  // namespace rocsmith::cli
