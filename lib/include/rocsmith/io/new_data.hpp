#pragma once

#include "rocsmith/io/dataset.hpp"
#include "rocsmith/model/model.hpp"

// Reading data for a stored model.
namespace rocsmith {

/// Adds what the model knows of how its training cells were read: their codes, and which are cycle
/// thresholds.
void adopt_codes(const Model& model, ReadOptions& options);

struct ScoredRows {
  /// NaN for a row that lacks a value that is needed, has an impossible one, or has none at all.
  Vector scores;
  /// For each row that is not ordinary, such as "filled: CRP; far: PSA".
  std::map<std::size_t, std::string> flags;
  /// What the user should know about those.
  std::vector<std::string> notes;
};

/// A row's score and flag never depend on the other rows. But the whole table is refused if it seems to be in
/// other units than the model's, or to have a code among its values.
ScoredRows score_rows(const Table& table, const Model& model);

/// The rows of a file that a stored model can score, with the model's markers and optionally one more.
/// Outcome labels and the coding of text markers default to the model's.
Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<std::string>& extra_marker);

}  // namespace rocsmith
