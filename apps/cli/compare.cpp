#include "method_options.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith::cli {
namespace {

struct CompareArguments {
  Input input;
  CompareOptions options;
  std::optional<std::string> scores;
};

void run(CompareArguments& arguments, const Session& session) {
  if (arguments.scores) check_output_path(*arguments.scores, arguments.input.files());
  const Execution execution = session.execution();
  const Dataset data = arguments.input.load();
  arguments.options.seed = session.seed;
  arguments.options.folds.given = data.grouping.folds;
  const Comparison comparison = compare(data.sample, arguments.options, execution);
  execution.check_stop();
  if (arguments.scores)
    write_file(*arguments.scores,
               held_out_csv(comparison, data.sample.cases(), data.row_numbers, data.grouping.fold_labels));
  session.show(report_on(comparison, data.summary));
}

}  // namespace

void add_compare(CLI::App& program) {
  const auto arguments = std::make_shared<CompareArguments>();
  CLI::App& command = add_command(program, "compare", "Cross-validate several methods on the same folds",
                                  list_methods() + R"(Examples:
  rocsmith compare study.csv --outcome status --fpf 0.1
  rocsmith compare study.csv --outcome status --methods logistic,auc:sequential,lasso,forest --repeats 5
  rocsmith compare study.csv --outcome status --methods auto --max-markers 4 --keep age)",
                                  [arguments](const Session& session) { run(*arguments, session); });
  CompareOptions& options = arguments->options;
  add_list(command, "--methods", options.method_names,
           "Methods, or OBJECTIVE[:OPTIMIZER]; listed below. Default: best-marker,\nlogistic, the target's "
           "empirical and smooth objectives, auto");
  command
      .add_option("--reference", options.reference, "The method that differences are from. Default: logistic")
      ->type_name("NAME");
  command.add_option("--scores", arguments->scores, "Write the held-out scores here, as CSV")
      ->type_name("FILE");
  command
      .add_option("--permutations", options.permutations,
                  "Test the whole procedure against N shuffles of the outcome")
      ->type_name("N");
  command.add_flag_callback(
      "--no-intervals", [&options] { options.intervals = false; }, "Estimates only");
  add_level(command, options.level);
  add_input(command, arguments->input);
  add_fold_options(command, options.folds, arguments->input);
  add_method_options(command, options, arguments->input);
  add_panel_options(command, options.panel);
  add_cutoff_options(command, options.cutoff, "How common the disease is, for --cutoff cost");
}

}  // namespace rocsmith::cli
