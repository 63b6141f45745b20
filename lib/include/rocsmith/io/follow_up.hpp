#pragma once

#include "rocsmith/io/dataset.hpp"
#include "rocsmith/model/model.hpp"
#include "rocsmith/repeated/study.hpp"
#include "rocsmith/survival/prognosis.hpp"

// From a file to the inputs of `repeated_auc` and `prognosis`.
namespace rocsmith {

/// The values to be judged: the models' scores first, then the columns.
struct MarkerChoice {
  /// Each with the name that results call it by.
  std::vector<std::pair<std::string, Model>> models = {};
  std::vector<std::string> columns = {};
  /// Those of `columns` whose low values point to progression. They are negated.
  std::vector<std::string> lower = {};
};

struct VisitFileOptions {
  ReadOptions read = {};
  /// The cases are the progression visits.
  OutcomeOptions outcome = {};
  std::string subject = {};
  std::string visit = {};
  MarkerChoice markers = {};
  std::optional<std::string> group = {};
  std::optional<std::string> pair = {};
};

struct VisitData {
  RepeatedStudy study;
  DataSummary summary;
  /// For RepeatedOptions: some or all of the rows were among a model's training rows.
  bool fitted_to_these_rows = false;
};

VisitData load_visits(const DataSource& source, const VisitFileOptions& options);

struct SurvivalFileOptions {
  ReadOptions read = {};
  /// The cases are the events, and the controls are censored.
  OutcomeOptions event = {};
  std::string time = {};
  MarkerChoice marker = {};
  /// With both, a subject may have several rows, and the first visit's is the one used.
  std::optional<std::string> subject = {};
  std::optional<std::string> visit = {};
  /// The rows are from different subjects, though an id or a whole row may repeat.
  bool independent = false;
};

struct SurvivalData {
  SurvivalSample sample;
  DataSummary summary;
};

SurvivalData load_survival(const DataSource& source, const SurvivalFileOptions& options);

}  // namespace rocsmith
