#pragma once

#include "rocsmith/io/dataset.hpp"

// Telling a column of ids by its cells, whatever its name. `outcomes` may be empty.
namespace rocsmith {

enum class Numbering {
  no,
  yes,
  /// It rises through the file, as ids do, and as a marker does in a sheet that is sorted by it.
  perhaps,
};

/// For a column of whole numbers: whether they give each row a number of its own.
Numbering numbers_rows(const Column& column, std::span<const Outcome> outcomes);

/// For such a column: whether they number subjects who have several rows.
bool numbers_subjects(const Table& table, std::size_t column, std::span<const Outcome> outcomes);

/// For a column of text: whether it names individuals, and not a few categories.
bool names_subjects(const Column& column, std::span<const Outcome> outcomes);

}  // namespace rocsmith
