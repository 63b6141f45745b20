#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rocsmith/core/sample.hpp"

// Telling the rows that a model was fitted to from new ones, without storing any.
namespace rocsmith {

struct Model;

/// The training rows are put in the order of their hashes, and each digest is of two neighbours together. So
/// one subject's values match nothing, while any fair share of the rows holds some of the pairs.
struct TrainingSignature {
  /// The mean score of the cases' rows and of the controls'. They serve where the rows have too few different
  /// values to be told apart.
  std::array<double, 2> means{};
  /// Sorted, and padded to a fixed number with digests of nothing.
  std::vector<std::uint32_t> pairs = {};
  /// The chance that a new subject has the very values of a given training row.
  double coincidence = 0;
};

/// `scores` are the model's own for the sample.
TrainingSignature sign_training_rows(const Model& model, const Sample& sample, const Vector& scores);

/// Whether some or all of these rows were among the model's training rows. `values` has a column for each of
/// its terms, in their order, and the cases' rows first.
bool has_training_rows(const Model& model, const Matrix& values, Index cases);
bool has_training_rows(const Model& model, const Sample& sample);

}  // namespace rocsmith
