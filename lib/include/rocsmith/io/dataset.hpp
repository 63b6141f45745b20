#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/core/study_columns.hpp"
#include "rocsmith/io/table.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith {

/// The columns that say which rows belong together.
struct GroupingOptions {
  std::optional<std::string> subject;
  /// A matched set or pair.
  std::optional<std::string> pair;
  /// With it, the rows are the visits of a follow-up study.
  std::optional<std::string> visit;
  /// "subject": each subject's rows of a class weigh 1 together. "visit": each row weighs 1.
  std::optional<std::string> weights;
  std::optional<std::string> fold_column;
  /// The rows are from different subjects, though an id or a whole row may repeat.
  bool independent = false;

  /// Those that hold labels, to be read as typed.
  [[nodiscard]] std::vector<std::string> label_columns() const;
  [[nodiscard]] std::vector<std::string> columns() const;
};

struct Grouping {
  RowFacts rows;
  /// The names of the user's own folds, in the order of their numbers; or empty.
  std::vector<std::string> fold_labels;
};

/// `rows` are the table's rows that make up the sample, its `summary.counts.cases` cases first. Fills in the
/// summary's counts of subjects.
Grouping read_grouping(const Table& table, std::span<const Index> rows, const GroupingOptions& options,
                       DataSummary& summary);

/// Puts each row in one cluster with `original` of it, and counts them as one subject.
void keep_copies_together(std::span<const Index> original, Grouping& grouping, DataSummary& summary);

struct OutcomeOptions {
  std::string column;
  /// Needed unless the coding speaks for itself.
  std::vector<std::string> case_labels;
  std::vector<std::string> control_labels;
  /// The cases are events, and the controls are censored.
  bool is_event = false;
};

/// Which of two labels is the case, if they speak for themselves.
std::optional<std::size_t> evident_case(const std::array<std::string, 2>& labels);

enum class Outcome : std::int8_t { control, case_, missing, other };

/// Each row's class. Also fills in the summary's outcome and labels. An error names the `subject` of a stray
/// label.
std::vector<Outcome> read_outcomes(const Table& table, const OutcomeOptions& options, DataSummary& summary,
                                   const std::optional<std::string>& subject = {});

/// What becomes of a row that lacks some of the markers. One that lacks all is always left out.
enum class IncompleteRows {
  /// It is left out, unless that would cost over a fifth of a class, which is an error.
  drop_if_few,
  drop,
  /// It stays, for a method that fills the gaps.
  fill,
  /// It stays, for the markers that it has.
  keep,
};

struct DataOptions {
  ReadOptions read;
  OutcomeOptions outcome;
  /// Names, patterns such as "IL*" and ranges such as "m1..m9". Empty: every numeric column that does not
  /// look like an identifier, or like part of the design or the outcome.
  std::vector<std::string> markers;
  std::vector<std::string> exclude;
  /// Each is "COLUMN=LABEL": the label of a text marker that counts as 1.
  std::vector<std::string> high_labels;
  GroupingOptions grouping;
  IncompleteRows incomplete = IncompleteRows::drop_if_few;
  /// Rows that lack one of these markers are left out in any case.
  std::vector<std::string> required_markers;
  /// In place of `markers`: lists of expressions, such as "log(CA125), HE4/creatinine, site".
  std::vector<std::string> terms;
  /// Lists of markers or terms, each of which is added if need be. The first are the base, and are added to
  /// the usual markers. If there are others, only those listed are taken.
  std::vector<std::string> marker_lists;

  /// Columns, or conditions such as "age>=50".
  std::vector<std::string> subgroups;
  std::optional<std::string> site;
  std::vector<std::string> covariates;
  /// To be copied to a table of scores.
  std::vector<std::string> carried;
  /// It is no marker, whatever it holds.
  std::optional<std::string> id;
};

struct Dataset {
  Sample sample;
  DataSummary summary;
  /// For each of the sample's rows, its number in the file.
  std::vector<std::uint32_t> row_numbers;
  Grouping grouping;
  /// The text markers whose two labels have no known order.
  std::vector<std::string> unordered_markers = {};
  StudyColumns columns = {};
  std::vector<RowColumn> carried = {};
  /// For each of the options' `marker_lists`, its markers' names in the sample.
  std::vector<std::vector<std::string>> marker_lists = {};
  /// If the sample's markers were computed, its `inputs` and `terms` say how.
  Model computed = {};

  /// Records in a model that was fitted to the sample where its rows came from, and how to read new ones.
  void describe_in(Model& model) const;

  /// For an analysis in which these markers' direction matters. Throws InputError if one has none.
  void require_order(const std::vector<std::string>& markers) const;
};

/// A marker keeps the name that `options.markers` gives it. The table is used up, to save memory. With a
/// model, the first markers must be its own: they are read by its rules, and the rows that it cannot score
/// are left out.
Dataset make_dataset(Table table, DataOptions options, const Model* model = nullptr);
Dataset load_dataset(const DataSource& source, const DataOptions& options);

/// What `options` need of a file, for read_table.
WantedColumns wanted_columns(const DataOptions& options);

// Reading data for a stored model.

/// Adds what the model knows of how its training cells were read: their codes, and which are cycle
/// thresholds.
void adopt_codes(const Model& model, ReadOptions& options);

struct ScoredRows {
  /// NaN for a row that lacks a value that is needed, has an impossible one, or has none at all.
  Vector scores;
  /// 1 for a case, 0, or NaN.
  Vector calls;
  /// For each row that is not ordinary, such as "filled: CRP; far: PSA".
  std::map<std::size_t, std::string> flags;
  /// What the user should know about those.
  std::vector<std::string> notes;
};

/// A row's score and flag never depend on the other rows. But the whole table is refused if it seems to be in
/// other units than the model's, or to have a code among its values.
ScoredRows score_rows(const Table& table, const Model& model);

/// An existing test: a column, or another model with the name to call it by.
struct RivalSource {
  std::string name;
  const Model* model = nullptr;

  /// For a model, the marker that is 1 where it calls a case.
  [[nodiscard]] std::string calls_name() const { return "the call of " + name; }
};

/// The rows of a file that a stored model can score, with the model's terms and any rival's values. Outcome
/// labels and the coding of text markers default to the model's.
Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<RivalSource>& rival);

}  // namespace rocsmith
