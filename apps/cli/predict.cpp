#include "data_options.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/report/model_reports.hpp"
#include "terminal.hpp"

namespace rocsmith::cli {
namespace {

struct PredictArguments {
  std::string model;
  std::string path;
  ReadOptions read;
  std::optional<std::string> id;
};

void run(const PredictArguments& arguments, const Session& session) {
  const Model model = load_model(arguments.model);
  WantedColumns wanted{model.markers(), {}};
  if (arguments.id) wanted.as_text = {*arguments.id};
  ReadOptions options = arguments.read;
  adopt_codes(model, options);
  const Table table = read_table(arguments.path, options, wanted);
  Predictions predictions{score_rows(table, model), table.row_numbers};
  if (arguments.id) {
    const Column& ids = table.columns[table.find(*arguments.id)];
    predictions.id_heading = ids.name;
    for (std::size_t row = 0; row < table.rows(); ++row) predictions.ids.push_back(ids.label(row));
  }
  write_result(render(predictions, model, session.format()));
  for (const std::string& note : table.notes) write_note(note);
  if (const std::size_t skipped = table.row_numbers.back() - table.row_numbers.front() + 1 - table.rows();
      skipped > 0)
    write_note("No output for " + count_of(skipped, "empty row") + " among the others.");
  if (const Index unscored = predictions.scores.array().isNaN().count(); unscored > 0) {
    write_note("No score for " + count_of(unscored, "row") + " with a missing marker value.");
  }
}

}  // namespace

void add_predict(CLI::App& program) {
  const auto arguments = std::make_shared<PredictArguments>();
  CLI::App& command = add_command(program, "predict", "Score new rows with a stored model",
                                  R"(A call of 1 means case. Markers are found by name.

Example:
  rocsmith predict model.json new.csv --id sample --format csv > calls.csv)",
                                  [arguments](const Session& session) { run(*arguments, session); });
  command.add_option("MODEL", arguments->model, "A file written by `fit --output`")
      ->required()
      ->type_name("");
  add_file_options(command, arguments->path, arguments->read);
  command.add_option("--id", arguments->id, "Copy this column to the output")->type_name("COL");
}

}  // namespace rocsmith::cli
