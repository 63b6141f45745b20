#include <charconv>

#include "method_options.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith::cli {
namespace {

constexpr std::size_t largest_shard_file = std::size_t{2} << 30U;

struct ScreenArguments {
  Input input;
  ScreenOptions options;
  std::optional<std::string> shard;
  std::vector<std::string> parts;
};

void read_shard_option(const std::string& text, ScreenOptions& options) {
  const auto whole_number = [](std::string_view digits, int& value) {
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    return error == std::errc() && end == digits.end();
  };
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos || !whole_number(text.substr(0, slash), options.shard) ||
      !whole_number(text.substr(slash + 1), options.shards)) {
    throw InputError("--shard is I/N, such as 3/8");
  }
}

void run(ScreenArguments& arguments, const Session& session) {
  ScreenOptions& options = arguments.options;
  if (arguments.shard) read_shard_option(*arguments.shard, options);
  std::vector<ScreenState> parts;
  for (const std::string& path : arguments.parts)
    parts.push_back(parse_shard(read_file(path, largest_shard_file), path));
  const Execution execution = session.execution();
  const Dataset data = arguments.input.load();
  options.seed = session.seed;
  options.folds.given = data.grouping.folds;
  session.show(report_on(parts.empty() ? screen(data.sample, options, execution)
                                       : merge_screens(data.sample, options, parts, execution),
                         data.summary));
}

}  // namespace

void add_screen(CLI::App& program) {
  const auto arguments = std::make_shared<ScreenArguments>();
  CLI::App& command = add_command(program, "screen", "Fit every pair or triple of markers, and rank them",
                                  list_methods() + R"(Examples:
  rocsmith screen study.csv --outcome status --top 10
  rocsmith screen study.csv --outcome status --objective tpf,auc --cross-validate
  rocsmith screen study.csv --outcome status --size 3 --shard 1/8 --format json > part1.json
  rocsmith screen study.csv --outcome status --size 3 --merge part*.json)",
                                  [arguments](const Session& session) { run(*arguments, session); });
  ScreenOptions& options = arguments->options;
  command.add_option("--size", options.size, "Markers in each panel. Default: 2")->type_name("K");
  command.add_option("--top", options.top, "How many panels to keep. Default: 20")->type_name("N");
  add_list(command, "--objective,--methods", options.method_names,
           "OBJECTIVE[:OPTIMIZER]; the first ranks the panels. Default: the target");
  command.add_flag("--cross-validate", options.cross_validate,
                   "Cross-validate every panel, and rank by that");
  command.add_flag_callback(
      "--no-selection-check", [&options] { options.check_selection = false; },
      "Skip the repeat of the screen within each fold");
  auto* shard = command.add_option("--shard", arguments->shard, "Do only part I of N")->type_name("I/N");
  command
      .add_option("--merge", arguments->parts,
                  "Join the shards' JSON; give the data and options that they had")
      ->type_name("FILE")
      ->excludes(shard);
  add_input(command, arguments->input);
  add_fold_options(command, options.folds, arguments->input);
  add_method_options(command, options, arguments->input);
}

}  // namespace rocsmith::cli
