#include "data_options.hpp"

namespace rocsmith::cli {
namespace {

constexpr const char* group = "Data";

}  // namespace

void add_file_options(CLI::App& command, std::string& path, ReadOptions& /*options*/) {
  command.add_option("DATA", path, "A CSV or TSV file with one row for each sample")
      ->required()
      ->type_name("");
}

void add_outcome_options(CLI::App& command, OutcomeOptions& options) {
  command.add_option("--outcome", options.column, "The column that tells cases from controls")
      ->required()
      ->type_name("COL")
      ->group(group);
  add_list(command, "--case", options.case_labels, "The cases' labels, unless they are 1, true, yes or case")
      ->group(group);
  add_list(command, "--control", options.control_labels, "The controls' labels")->group(group);
}

void add_marker_options(CLI::App& command, DataOptions& options) {
  auto* markers =
      add_list(command, "--markers", options.markers, "Default: every numeric column but identifiers")
          ->group(group);
  add_list(command, "--exclude", options.exclude, "Columns that are not markers")
      ->group(group)
      ->excludes(markers);
}

}  // namespace rocsmith::cli
