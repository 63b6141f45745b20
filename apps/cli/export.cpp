#include "command.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/report/model_reports.hpp"
#include "terminal.hpp"

namespace rocsmith::cli {

void add_export(CLI::App& program) {
  const auto model = std::make_shared<std::string>();
  CLI::App& command =
      add_command(program, "export", "Write a stored model's formula for use elsewhere", R"(Example:
  rocsmith export model.json --to csv > formula.csv)",
                  [model](const Session&) { write_result(render_csv(formula_table(load_model(*model)))); });
  command.remove_option(command.get_option("--format"));
  command.add_option("MODEL", *model, "A file written by `fit --output`")->required()->type_name("");
  command.add_option("--to", "The form to write")
      ->required()
      ->transform(CLI::IsMember({"csv"}, CLI::ignore_case))
      ->type_name("");
}

}  // namespace rocsmith::cli
