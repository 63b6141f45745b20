#include "data_options.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/io/follow_up.hpp"
#include "rocsmith/report/follow_up_reports.hpp"

namespace rocsmith::cli {
namespace {

struct PrognosisArguments {
  std::string path;
  SurvivalFileOptions file;
  PrognosisOptions options;
  std::optional<std::string> curve;
  std::optional<double> unused_fpf;
};

void run(PrognosisArguments& arguments, const Session& session) {
  std::vector<std::string> in_use = arguments.file.marker.models;
  in_use.push_back(arguments.path);
  if (arguments.file.read.join) in_use.push_back(*arguments.file.read.join);
  if (arguments.curve) check_output_path(*arguments.curve, in_use);
  arguments.options.seed = session.seed;
  const SurvivalData data = load_survival(arguments.path, arguments.file);
  const Prognosis result = prognosis(data.sample, arguments.options, session.execution());
  if (arguments.curve) write_file(*arguments.curve, render_csv(curves_table(result)));
  session.show(report_on(result, data.summary));
}

}  // namespace

void add_prognosis(CLI::App& program) {
  const auto arguments = std::make_shared<PrognosisArguments>();
  CLI::App& command = add_command(
      program, "prognosis", "Survival on either side of a cut-off: Kaplan-Meier, log-rank and hazard ratio",
      R"(Each row is a subject, unless --subject and --visit are given.

Examples:
  rocsmith prognosis cohort.csv --time months --event relapsed --markers glucose --cutoff 114
  rocsmith prognosis visits.csv --time futime --event died --subject id --visit day --model model.json)",
      [arguments](const Session& session) { run(*arguments, session); });
  SurvivalFileOptions& file = arguments->file;
  add_file_options(command, arguments->path, file.read);
  std::string group = "Data";
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return command.add_option(flag, value, help)->type_name(type)->group(group);
  };
  add("--time", file.time, "COL", "How long until the event, or until the subject was last seen")->required();
  add("--event", file.event.column, "COL", "Whether the event happened then")->required();
  add_list(command, "--case", file.event.case_labels,
           "The labels of an event, unless they are 1, true or yes")
      ->group(group);
  add_list(command, "--control", file.event.control_labels, "The labels of a censored time")->group(group);
  add_list(command, "--markers", file.marker.columns, "The marker")->type_name("COL")->group(group);
  add("--model", file.marker.models, "FILE", "A model's score in place of a marker")->allow_extra_args(false);
  add("--subject", file.subject, "COL", "Whose row it is");
  add("--visit", file.visit, "COL", "Use each subject's first visit, by this number or date");

  group = "Results";
  add("--cutoff", arguments->options.cutoff, "X",
      "Default: the best for these data, or the threshold of a model fitted to others");
  add("--times", arguments->options.times, "X,Y", "For the numbers at risk. Default: round times")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--level", arguments->options.level, "X", "Of the intervals. Default: 0.95");
  add("--curves", arguments->curve, "FILE", "Write the Kaplan-Meier curves here, as CSV");
  add("--fpf", arguments->unused_fpf, "X", "Accepted as by every analysis, but not used");
}

}  // namespace rocsmith::cli
