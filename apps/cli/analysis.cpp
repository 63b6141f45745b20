#include <algorithm>
#include <memory>

#include "commands.hpp"
#include "outputs.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/files.hpp"
#include "terminal.hpp"

namespace rocsmith::cli {
namespace {

constexpr std::size_t largest_shard_file = std::size_t{2} << 30U;

struct Arguments {
  Job job;
  std::string path;
  std::vector<std::string> models;
  std::vector<std::string> shards;
  Outputs outputs;
  std::string format = "table";
  int threads = 0;
};

std::vector<std::string> split_at_commas(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    items.emplace_back();
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i] == ',') {
        items.emplace_back();
      } else {
        if (value.compare(i, 2, "\\,") == 0) ++i;  // A comma within a name.
        items.back() += value[i];
      }
    }
  }
  for (std::string& item : items) item = CLI::detail::trim_copy(item);
  return items;
}

void add_setting(CLI::App& command, const OptionInfo& info, Job& job) {
  using Kind = OptionInfo::Kind;
  const std::string flags = "--" + info.name + (info.alias.empty() ? "" : ",--" + info.alias);
  const bool is_list = info.kind == Kind::texts || info.kind == Kind::numbers;
  const auto set = [&job, is_split = is_list && !info.is_repeated,
                    name = info.name](const CLI::results_t& values) {
    job.settings.emplace_back(name, is_split ? split_at_commas(values) : values);
    return true;
  };
  CLI::Option* option =
      info.kind == Kind::flag
          ? command.add_flag_callback(
                flags, [set] { set({"true"}); }, info.help)
          : command.add_option(flags, set, info.help)->type_name(info.value_name)->required(info.required);
  if (is_list) option->take_all();
  if (!info.group.empty()) option->group(info.group);
}

std::vector<std::string> input_files(const Arguments& arguments) {
  std::vector<std::string> files = arguments.models;
  files.push_back(arguments.path);
  files.insert(files.end(), arguments.shards.begin(), arguments.shards.end());
  for (const auto& [name, setting] : arguments.job.settings) {
    if (name == "join" || name == "catalog" || name == "against")
      files.push_back(std::get<std::vector<std::string>>(setting).front());
  }
  return files;
}

void run_analysis(Arguments& arguments) {
  const Format format = format_named(arguments.format);
  arguments.outputs.check(input_files(arguments));
  Job& job = arguments.job;
  if (arguments.outputs.has_page() &&
      std::ranges::count(job.settings, "shard", &std::pair<std::string, Setting>::first) > 0)
    throw InputError("--report and --figures go with --merge, not with --shard");
  for (const OptionInfo& option : command_info(job.command).options) {
    if (option.group == "Figures" && !arguments.outputs.has_page() &&
        std::ranges::count(job.settings, option.name, &std::pair<std::string, Setting>::first) > 0)
      throw InputError("--" + option.name + " has no effect without --report or --figures");
  }
  job.data = arguments.path;
  job.checksum_files = job.for_page = arguments.outputs.has_report();
  for (const std::string& path : arguments.models) job.models.emplace_back(path, load_model(path));
  for (const std::string& path : arguments.shards)
    job.shards.emplace_back(path, read_file(path, largest_shard_file));
  const Execution execution(arguments.threads, progress_bar(), interruption());
  const std::shared_ptr<const Result> result = rocsmith::run(job, execution);
  arguments.outputs.write(*result, execution);
  const Report report = result->report_for(format);
  write_result(job.command == "predict" ? render_predictions(result->table("predictions"), format)
                                        : render(report, format));
  for (const std::string& note : report.notes) write_note(note);
}

}  // namespace

std::string command_line(const std::vector<std::string>& words) {
  std::string line = "rocsmith";
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
      return std::isalnum(letter) != 0 ||
             std::string_view("-_.,/:=+").find(static_cast<char>(letter)) != std::string_view::npos;
    });
    line += is_plain ? " " + word : " '" + CLI::detail::find_and_replace(word, "'", R"('\'')") + "'";
  }
  return line;
}

void add_analysis(CLI::App& program, const std::string& name, const std::vector<std::string>& words) {
  const CommandInfo info = command_info(name);
  CLI::App& command = *program.add_subcommand(name, info.summary);
  if (std::ranges::count(words, name) == 0) return;
  const auto arguments = std::make_shared<Arguments>();
  arguments->job.command = name;
  arguments->job.call = command_line(words);
  if (info.takes_models == CommandInfo::Models::one) {
    command
        .add_option_function<std::string>(
            "MODEL", [arguments](const std::string& path) { arguments->models = {path}; },
            "A file written by `fit` or `define`")
        ->required()
        ->type_name("");
  }
  if (info.reads_data) {
    command
        .add_option("DATA", arguments->path, "A CSV, TSV, xlsx, SPSS, Stata or SAS file; - is standard input")
        ->required()
        ->type_name("");
  }
  command.add_option("--format", arguments->format, "table (default), json or csv")->type_name("NAME");
  command.add_option("--threads", arguments->threads, "Default: every core. Results do not depend on it")
      ->type_name("N");
  if (info.takes_models == CommandInfo::Models::optional) {
    command.add_option("--model", arguments->models, "A model's score in place of a marker, and before any")
        ->type_name("FILE")
        ->allow_extra_args(false);
  }
  if (info.has_shards)
    command
        .add_option("--merge", arguments->shards,
                    "Join the shards' JSON; give the data and options that they had")
        ->type_name("FILE");
  arguments->outputs.add_options(command, info);
  for (const OptionInfo& option : info.options) add_setting(command, option, arguments->job);
  command.footer(info.details + (info.details.empty() ? "" : "\n\n") + "Examples:" + info.examples);
  command.callback([arguments] { run_analysis(*arguments); });
}

}  // namespace rocsmith::cli
