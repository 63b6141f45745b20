#include "data_options.hpp"
#include "rocsmith/report/inspection_report.hpp"

namespace rocsmith::cli {
namespace {

struct InspectArguments {
  std::string path;
  DataOptions options;
};

void run(const InspectArguments& arguments, const Session& session) {
  const DataOptions& options = arguments.options;
  session.show(
      report_on(inspect(read_table(arguments.path, options.read, wanted_columns(options)), options)));
}

}  // namespace

void add_inspect(CLI::App& program) {
  const auto arguments = std::make_shared<InspectArguments>();
  CLI::App& command = add_command(program, "inspect", "Show how a file is understood",
                                  R"(With --outcome, it also shows who would be analysed.

Examples:
  rocsmith inspect study.xlsx
  rocsmith inspect export.csv --outcome group --case cancer --below-limit ND)",
                                  [arguments](const Session& session) { run(*arguments, session); });
  DataOptions& options = arguments->options;
  add_file_options(command, arguments->path, options.read);
  add_outcome_options(command, options.outcome);
  command.get_option("--outcome")->required(false);
  add_marker_options(command, options);
  command.add_option("--subject", options.grouping.subject, "The column of subjects' ids")
      ->type_name("COL")
      ->group("Data");
}

}  // namespace rocsmith::cli
