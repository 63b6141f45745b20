#pragma once

#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

/// The rows of a file that a stored model can score, with the model's markers and optionally one more.
/// Outcome labels and the coding of text markers default to the model's.
Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<std::string>& extra_marker);

}  // namespace rocsmith
