#pragma once

#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

/// More levels than this could not be read in a table, and suggest an id or a measurement.
inline constexpr std::size_t most_levels = 100;

/// The labels that `rows` have, in their natural order. `option` begins the error if there are too many.
RowColumn levels_in(const Table& table, std::size_t column, std::span<const Index> rows,
                    std::string_view option);

/// Each row's cell as it was typed.
RowColumn cells_in(const Table& table, const std::string& name, std::span<const Index> rows);

/// Whether it holds words, or codes that each have a label.
bool holds_labels(const Column& column);

/// The column's own name, from "site" or "factor(site)".
std::string covariate_name(const std::string& item);

StudyColumns read_study_columns(const Table& table, std::span<const Index> rows, const DataOptions& options);

}  // namespace rocsmith
