#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/core/spans.hpp"

namespace rocsmith {

/// A view of one column of another program's data frame: either numbers, or codes with their labels.
struct FrameColumn {
  std::string name;
  /// NaN is a missing value.
  Values numbers = {};
  /// For each row, its place in `labels`; negative if it is missing.
  std::span<const std::int32_t> codes = {};
  /// In UTF-8. They are read as a file's cells are, so "<0.5" is censored and "2024-01-31" is a date.
  std::vector<std::string> labels = {};
  /// As a marker, it is 0 for the earlier of its two labels and 1 for the later, whatever they say.
  bool ordered = false;
  /// What some of `numbers` stand for, as in an SPSS or Stata file.
  std::map<double, std::string> value_labels = {};
};

/// Data that are already in memory. Errors count its rows from 1.
struct Frame {
  std::string name = "the data";
  std::vector<FrameColumn> columns = {};
  /// What the user should know about how it was made.
  std::vector<std::string> notes = {};
};

/// A frame, or the path of a file; "-" is standard input.
using DataSource = std::variant<std::string, Frame>;

enum class Censoring : std::int8_t { none, below, above };

/// The file that some rows came from.
struct Origin {
  std::string source;
  /// Each row's number as a spreadsheet would show it; or its column's, if the file was transposed.
  std::vector<std::uint32_t> row_numbers;
  bool transposed = false;

  /// "file, row 3, column 'x'", to begin an error with.
  [[nodiscard]] std::string place(std::size_t row, const std::string& column_name) const;
};

struct Column {
  std::string name;
  /// NaN where the cell is missing or is a word.
  std::vector<double> numbers;
  /// For each row, its place in `texts`, or -1. Empty if the column has no text. A censored value, and a
  /// number that is kept as typed, have both a number and a text.
  std::vector<std::int32_t> text_of_row;
  /// A text may be here more than once.
  std::vector<std::string> texts;
  /// Why the column cannot be used as numbers, if that is so for a reason other than its words.
  std::string fault;
  /// One for each of `texts`, or empty if no cell is censored.
  std::vector<Censoring> censoring_of_text;
  /// What the codes stand for, in an SPSS, Stata or SAS file.
  std::map<double, std::string> value_labels;
  /// The labels in their own order, if they have one.
  std::vector<std::string> label_order;
  /// Other names that it answers to, from a second header row.
  std::vector<std::string> aliases;
  /// As typed, if that has line breaks or runs of spaces which `name` lacks.
  std::string heading;
  /// Its number in the file, from 1.
  std::size_t position = 0;
  /// The header has no name for it, and `name` is made up.
  bool unnamed = false;
  /// The file says that each row stands for this many subjects.
  bool is_weight = false;
  /// It describes the samples, and the file's layout sets it apart from the assays.
  bool is_annotation = false;
  /// For a column with text that was gathered from several rows: each cell's own row in the file.
  std::vector<std::uint32_t> source_rows;
  /// Set if it was joined from a second file.
  std::shared_ptr<const Origin> joined_from;

  /// The cell as a label. Empty if it is missing. A stored date is YYYY-MM-DD, and its time if it has one.
  [[nodiscard]] std::string label(std::size_t row) const;
  /// Null if the cell has no text.
  [[nodiscard]] const std::string* text(std::size_t row) const;
  [[nodiscard]] bool is_word(std::size_t row) const;
  [[nodiscard]] bool is_missing(std::size_t row) const;
  [[nodiscard]] Censoring censoring(std::size_t row) const;
};

/// A file's cells under their column names.
struct Table : Origin {
  std::vector<Column> columns;
  /// What the user should know about how the file was read.
  std::vector<std::string> notes;
  /// As in DataSummary.
  std::map<std::string, std::string> anonymous_notes;
  std::map<std::string, std::string> checksums;
  /// Such as "text separated by commas".
  std::string format;
  /// Empty for a format that names its columns by other means.
  std::vector<std::uint32_t> header_rows;
  CellCodes codes;
  /// As in ReadOptions.
  bool allow_extreme = false;
  bool ignore_weights = false;
  std::vector<std::string> conditions;
  /// How many rows failed them.
  std::size_t not_selected = 0;

  [[nodiscard]] std::size_t rows() const { return row_numbers.size(); }
  /// `chosen` never descend.
  void keep_rows(std::span<const std::ptrdiff_t> chosen);
  void add_note(const std::string& with_ids, std::string without_ids);
  /// What a summary takes from the reading.
  [[nodiscard]] DataSummary summary() const;
  /// By its exact name or, failing that, in any letter case. Throws InputError unless there is exactly one.
  [[nodiscard]] std::size_t find(const std::string& name) const;
  /// The same for many names, in linear time.
  [[nodiscard]] std::vector<std::size_t> find_all(const std::vector<std::string>& names) const;
  /// All the columns that answer to a name. Throws InputError if there is none.
  [[nodiscard]] std::vector<std::size_t> find_each(const std::string& name) const;
  [[nodiscard]] bool has(const std::string& name) const;
  /// "file, row 3, column 'x'", to begin an error with.
  [[nodiscard]] std::string where(std::size_t row, std::size_t column) const;
  /// A column as numbers, with gaps as in Sample. Throws InputError at the first cell that is not one.
  [[nodiscard]] const std::vector<double>& numbers(std::size_t column) const;
};

struct ReadOptions {
  /// "point" or "comma", where the file does not make it plain.
  std::optional<std::string> decimal;
  /// "comma", "semicolon", "tab", "bar" or "space", likewise.
  std::optional<std::string> delimiter;
  /// A name that iconv knows. Default: UTF-8.
  std::optional<std::string> encoding;
  /// A worksheet's name, or its number from 1.
  std::optional<std::string> sheet;
  /// The SAS catalog that holds the value labels.
  std::optional<std::string> catalog;
  /// 0 if there is none. The columns are then called "column 1" and so on.
  std::optional<std::uint32_t> header_row;
  /// The file has a column for each sample.
  bool transpose = false;
  /// The file has a row for each `sample` and assay. These columns hold the assay's name and its value.
  std::vector<std::string> long_columns;
  std::optional<std::string> sample;
  /// "first", "last" or "mean": which value stands for a sample or a subject that has several.
  std::optional<std::string> take;
  /// The column that says how many subjects each row stands for.
  std::optional<std::string> count;
  CellCodes codes;
  /// Values that look like codes, or like other units than a model's, are to be believed.
  bool allow_extreme = false;
  /// Count each row once, though an SPSS file has case weights.
  bool ignore_weights = false;
  /// For the markers whose scale a model has fixed, by their names in lower case.
  std::map<std::string, Undetected> undetected;

  /// Such as "site=A,B" or "age>=50". A row is kept if all of them hold.
  std::vector<std::string> where;

  /// A second file with one row for each id, whose columns are added.
  std::optional<std::string> join;
  std::optional<std::string> join_sheet;
  /// The id column's name; or its names in the first file and in the second.
  std::vector<std::string> join_by;

  bool take_checksums = false;
  /// For large text files; 0 uses every core. The table does not depend on it.
  int threads = 1;
  std::stop_token stop;
};

/// What the caller is after, which helps the reader.
struct WantedColumns {
  /// The header is the row that holds these names.
  std::vector<std::string> names = {};
  /// Kept as typed, so that 007 and 7 are different subjects.
  std::vector<std::string> as_text = {};
  /// The column of subjects' ids. If each id is on its subject's first row only, it is filled down.
  std::optional<std::string> subject = {};
  /// Filled down with it, if they too have values on those first rows only.
  std::vector<std::string> per_subject = {};
  /// Outcomes and times, which have no limit of detection whatever numbers the markers use for one.
  std::vector<std::string> not_assays = {};
  /// Whether `take` may make one row of a subject's. Its `per_subject` columns must then agree.
  bool merges_subjects = false;
  /// The order in which `take` sees the rows.
  std::optional<std::string> visit = {};
};

/// Every command reads its data through this.
Table read_table(const DataSource& data, const ReadOptions& options, const WantedColumns& wanted);

/// The same for a file's content. `source` names it in errors.
Table parse_table(std::string_view content, const std::string& source, const ReadOptions& options,
                  const WantedColumns& wanted);

}  // namespace rocsmith
