#include "data_options.hpp"

#include "terminal.hpp"

namespace rocsmith::cli {
namespace {

constexpr const char* data_group = "Data";

}  // namespace

void add_file_options(CLI::App& command, std::string& path, ReadOptions& options) {
  command.add_option("DATA", path, "A CSV, TSV, xlsx, SPSS, Stata or SAS file; - is standard input")
      ->required()
      ->type_name("");
  constexpr const char* file_group = "Reading the file";
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    command.add_option(flag, value, help)->type_name(type)->group(file_group);
  };
  add("--sheet", options.sheet, "NAME", "The worksheet, by name or number");
  command.add_flag("--transpose", options.transpose, "The samples are in columns")->group(file_group);
  add("--header-row", options.header_row, "N", "The row of column names, if it is not found");
  add("--delimiter", options.delimiter, "NAME", "comma, semicolon, tab or bar, if it is not found");
  add("--decimal", options.decimal, "NAME", "point or comma, where the file leaves it open");
  add("--encoding", options.encoding, "NAME", "Such as windows-1252 or UTF-16. Default: UTF-8");
  add_list(command, "--na", options.codes.missing, "More codes for a missing value, such as -999")
      ->group(file_group);
  add_list(command, "--below-limit", options.codes.below_limit, "More codes for <LOD, such as ND")
      ->group(file_group);
  add("--catalog", options.catalog, "FILE", "The SAS catalog that holds the value labels");
  add("--join", options.join, "FILE", "A second file, such as one of outcomes, with a row for each id");
  add_list(command, "--by", options.join_by, "The id column for --join; or its name in each file")
      ->group(file_group);
  add("--join-sheet", options.join_sheet, "NAME", "The worksheet in the second file");

  options.stop = interruption();
  options.threads = Session().threads;
  command.get_option("--threads")->each([&options](const std::string& count) {
    CLI::detail::lexical_cast(count, options.threads);
  });
}

void add_outcome_options(CLI::App& command, OutcomeOptions& options) {
  command.add_option("--outcome", options.column, "The column that tells cases from controls")
      ->required()
      ->type_name("COL")
      ->group(data_group);
  add_list(command, "--case", options.case_labels, "The cases' labels, unless they are 1, true, yes or case")
      ->group(data_group);
  add_list(command, "--control", options.control_labels, "The controls' labels")->group(data_group);
}

void add_marker_options(CLI::App& command, DataOptions& options) {
  auto* markers =
      add_list(command, "--markers", options.markers, "Default: every numeric column but identifiers")
          ->group(data_group);
  add_list(command, "--exclude", options.exclude, "Columns that are not markers")
      ->group(data_group)
      ->excludes(markers);
}

}  // namespace rocsmith::cli
