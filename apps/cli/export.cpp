#include "rocsmith/export/export.hpp"

#include "commands.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/files.hpp"
#include "terminal.hpp"

namespace rocsmith::cli {

void add_export(CLI::App& program) {
  const auto path = std::make_shared<std::string>();
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command = *program.add_subcommand("export", "Write a stored model's formula for use elsewhere");
  command.add_option("MODEL", *path, "A file written by `fit --output`")->required()->type_name("");
  command.add_option("--to", options->to, list_of(export_forms()))->required()->type_name("NAME");
  command.add_option("--table", options->table, "The table that the SQL reads. Default: data")
      ->type_name("NAME");
  command
      .add_option("--digits", options->digits,
                  "Round to N significant digits, and say how many training calls change")
      ->type_name("N");
  for (const char* flag : {"--seed", "--threads"})
    command.add_option(flag, "Accepted as by every command, but not used")->type_name("N");
  command.footer(R"(Examples:
  rocsmith export model.json --to r > panel.R
  rocsmith export model.json --to sql --table results > panel.sql
  rocsmith export model.json --to excel --digits 3 > panel.csv)");
  command.callback([path, options] {
    const Export result = export_model(load_model(*path), *options);
    write_result(result.text);
    for (const std::string& note : result.notes) write_note(note);
  });
}

}  // namespace rocsmith::cli
