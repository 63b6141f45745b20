#pragma once

#include "rocsmith/io/dataset.hpp"
#include "rocsmith/model/model.hpp"

// Reading data for a stored model.
namespace rocsmith {

/// Adds the codes for gaps that the model's training data were read with.
void adopt_codes(const Model& model, ReadOptions& options);

/// The model's score for every row of the table; NaN where a value that it needs is missing.
Vector score_rows(const Table& table, const Model& model);

/// The rows of a file that a stored model can score, with the model's markers and optionally one more.
/// Outcome labels and the coding of text markers default to the model's.
Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<std::string>& extra_marker);

}  // namespace rocsmith
