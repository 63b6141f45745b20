#include "command.hpp"

#include "rocsmith/core/random.hpp"
#include "terminal.hpp"

namespace rocsmith::cli {

Execution Session::execution() const { return Execution(threads, progress_bar(), interruption()); }

void Session::show(const Report& report) const {
  write_result(render(report, format()));
  for (const std::string& note : report.notes) write_note(note);
}

CLI::App& add_command(CLI::App& program, const std::string& name, const std::string& summary,
                      const std::string& examples, std::function<void(const Session&)> run) {
  CLI::App& command = *program.add_subcommand(name, summary);
  const auto session = std::make_shared<Session>();
  session->seed = default_seed;
  command.add_option("--format", session->format_name, "table (default), json or csv")->type_name("NAME");
  command.add_option("--threads", session->threads, "Default: every core. Results do not depend on it")
      ->type_name("N");
  command.add_option("--seed", session->seed, "For folds, resamples and random starts. Default: 1")
      ->type_name("N");
  command.footer(examples);
  command.callback([session, run = std::move(run)] {
    static_cast<void>(session->format());  // A misspelt format is refused before the work, not after.
    run(*session);
  });
  return command;
}

CLI::Option* add_list(CLI::App& command, const std::string& flag, std::vector<std::string>& items,
                      const std::string& help) {
  const auto split = [&items](const CLI::results_t& values) {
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
    return true;
  };
  return command.add_option(flag, split, help)->type_name("A,B")->take_all();
}

}  // namespace rocsmith::cli
