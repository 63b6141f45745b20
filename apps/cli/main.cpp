#include <iostream>

#include "commands.hpp"
#include "memory.hpp"
#include "rocsmith/command/command.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"
#include "terminal.hpp"

namespace rocsmith::cli {
namespace {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

/// A mistyped command or option is the likeliest cause of whatever CLI11 complains of, so it is named first.
std::string explain(const CLI::App& program, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  const CLI::App& command = chosen.empty() ? program : *chosen.front();
  std::vector<std::string> known;
  for (const CLI::App* each : command.get_subcommands({})) known.push_back(each->get_name());
  for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
  for (const std::string& word : command.remaining()) {
    if (chosen.empty() || word.starts_with('-')) {
      return std::string(chosen.empty() ? "unknown command " : "unknown option ") + in_quotes(word) + ". " +
             suggest(word, known);
    }
  }
  return std::string(error.what()) + ". See `rocsmith " + (chosen.empty() ? "" : command.get_name() + " ") +
         "--help`.";
}

int run(int argc, char** argv) {
  CLI::App program("Fits and judges combinations of biomarkers by the part of the ROC curve that matters.",
                   "rocsmith");
  program.set_version_flag("--version", "rocsmith " + version());
  program.require_subcommand(1);
  program.get_formatter()->column_width(28);
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  for (const std::string& name : command_names()) {
    add_analysis(program, name, words);
    if (name == "evaluate") add_export(program);
  }
  program.footer(R"(Examples:
  rocsmith compare study.csv --outcome status --fpf 0.1
  rocsmith fit study.csv --outcome status --fpf 0.1 --output model.json
  rocsmith predict model.json new.csv

`rocsmith COMMAND --help` lists a command's options.)");
  if (argc < 2) {
    std::cerr << program.help();
    return bad_input;
  }
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(explain(program, error));
  }
  return done;
}

/// If a message ends with the options to add, it gets the whole command.
std::string with_remedy(const std::string& message, const std::vector<std::string>& words) {
  constexpr std::string_view lead = ". Add ";
  const std::size_t start = message.rfind(lead);
  if (start == std::string::npos || !message.ends_with('.')) return message;
  std::vector<std::string> command = words;
  bool takes_value = false;
  for (const std::string& word :
       CLI::detail::split_up(message.substr(start + lead.size(), message.size() - start - lead.size() - 1))) {
    const bool is_option = word.starts_with("--");
    if (!is_option && !takes_value) return message;
    takes_value = is_option;
    command.push_back(word);
  }
  return message + " That is: " + command_line(command);
}

}  // namespace
}  // namespace rocsmith::cli

int main(int argc, char** argv) {
  using namespace rocsmith::cli;
  try {
    keep_freed_memory();
    catch_interrupts();
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    write_error("out of memory");
    return failed;
  } catch (const std::exception& error) {
    if (interruption().stop_requested()) {
      write_error("interrupted");
      return interrupted;
    }
    write_error(with_remedy(error.what(), {argv + std::min(argc, 1), argv + argc}));
    return dynamic_cast<const rocsmith::InputError*>(&error) != nullptr ? bad_input : failed;
  }
}
