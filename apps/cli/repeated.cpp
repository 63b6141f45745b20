#include "data_options.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/io/follow_up.hpp"
#include "rocsmith/report/follow_up_reports.hpp"

namespace rocsmith::cli {
namespace {

struct RepeatedArguments {
  std::string path;
  VisitFileOptions file;
  RepeatedOptions options;
  std::optional<std::string> jackknife;
  std::optional<std::string> curve;
  std::optional<std::string> weights;
};

void run(RepeatedArguments& arguments, const Session& session) {
  std::vector<std::string> in_use = arguments.file.markers.models;
  in_use.push_back(arguments.path);
  if (arguments.file.read.join) in_use.push_back(*arguments.file.read.join);
  for (const auto& output : {arguments.curve, arguments.weights}) {
    if (output) check_output_path(*output, in_use);
  }
  if (arguments.curve && arguments.curve == arguments.weights)
    throw InputError("--curves and --subject-weights need different files");
  if (arguments.jackknife) arguments.options.jackknife = optimal_jackknife_named(*arguments.jackknife);
  arguments.options.seed = session.seed;
  const VisitData data = load_visits(arguments.path, arguments.file);
  arguments.options.fitted_to_these_rows = data.fitted_to_these_rows;
  const RepeatedAuc result = repeated_auc(data.study, arguments.options, session.execution());
  if (arguments.curve) write_file(*arguments.curve, render_csv(curves_table(data.study, result)));
  if (arguments.weights) write_file(*arguments.weights, render_csv(weights_table(data.study, result)));
  session.show(report_on(result, data.summary));
}

}  // namespace

void add_repeated(CLI::App& program) {
  const auto arguments = std::make_shared<RepeatedArguments>();
  CLI::App& command = add_command(
      program, "repeated", "The AUC of a marker measured at each visit until progression",
      R"(Each row is a visit. The outcome is 1 at the visit where progression is found, and 0 at any other.

Examples:
  rocsmith repeated visits.csv --outcome status --subject id --visit date --markers glucose
  rocsmith repeated visits.csv --outcome status --subject id --visit day --markers bili,albumin --lower albumin
  rocsmith repeated visits.csv --outcome status --subject id --visit day --markers bili --group arm --pair match)",
      [arguments](const Session& session) { run(*arguments, session); });
  VisitFileOptions& file = arguments->file;
  add_file_options(command, arguments->path, file.read);
  add_outcome_options(command, file.outcome);
  std::string group = "Data";
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return command.add_option(flag, value, help)->type_name(type)->group(group);
  };
  add("--subject", file.subject, "COL", "Whose visit it is")->required();
  add("--visit", file.visit, "COL", "When it was: numbers or dates")->required();
  add_list(command, "--markers", file.markers.columns,
           "One marker, or two to compare: the first minus the second")
      ->group(group);
  add("--model", file.markers.models, "FILE", "A model's score in place of a marker, and before any")
      ->allow_extra_args(false);
  add_list(command, "--lower", file.markers.lower, "Markers whose low values point to progression")
      ->group(group);
  add("--group", file.group, "COL", "Compare two groups: the label that sorts first, minus the other");
  add("--pair", file.pair, "COL", "The matched pair; empty for a subject with no partner");

  group = "Results";
  add("--fpf", arguments->options.fpf, "X", "The end of the partial area. Default: 0.1");
  add("--fpf-from", arguments->options.fpf_from, "X", "Its start. Default: 0");
  add("--level", arguments->options.level, "X", "Of the intervals. Default: 0.95");
  add("--jackknife", arguments->jackknife, "NAME",
      "For optimal weights: exact, grouped, or auto (default; by size)");
  add("--curves", arguments->curve, "FILE", "Write the weighted ROC curves here, as CSV");
  add("--subject-weights", arguments->weights, "FILE", "Write each subject's weights here, as CSV");
}

}  // namespace rocsmith::cli
