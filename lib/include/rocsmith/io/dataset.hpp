#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/io/grouping.hpp"
#include "rocsmith/io/table.hpp"

namespace rocsmith {

struct OutcomeOptions {
  std::string column;
  /// Needed unless the coding speaks for itself.
  std::vector<std::string> case_labels;
  std::vector<std::string> control_labels;
};

enum class Outcome : std::int8_t { control, case_, missing, other };

/// Each row's class. Also fills in the summary's outcome and labels. An error names the `subject` of a stray
/// label.
std::vector<Outcome> read_outcomes(const Table& table, const OutcomeOptions& options, DataSummary& summary,
                                   const std::optional<std::string>& subject = {});

struct DataOptions {
  ReadOptions read;
  OutcomeOptions outcome;
  /// Empty: every numeric column that has no other role and is not an identifier.
  std::vector<std::string> markers;
  std::vector<std::string> exclude;
  GroupingOptions grouping;
  /// Keep rows with missing marker values, for a method that fills them.
  bool keep_incomplete = false;
  /// The coding of text markers, where a model has already fixed it.
  std::map<std::string, Levels> text_markers;
  /// How many of `markers`, from the first, are that model's. Those that it has no coding for must be
  /// numbers.
  std::size_t fixed_markers = 0;
};

struct Dataset {
  Sample sample;
  DataSummary summary;
  /// For each of the sample's rows, its number in the file.
  std::vector<std::uint32_t> row_numbers;
  Grouping grouping;
};

/// The markers are named as in `options.markers`, if that is given. The table is used up, to save memory.
Dataset make_dataset(Table table, const DataOptions& options);
Dataset load_dataset(const DataSource& source, const DataOptions& options);

/// What `options` need of a file, for read_table.
WantedColumns wanted_columns(const DataOptions& options);

}  // namespace rocsmith
