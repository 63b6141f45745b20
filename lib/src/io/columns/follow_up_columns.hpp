#pragma once

#include "rocsmith/io/table.hpp"
#include "rocsmith/repeated/study.hpp"

// The columns that say whose row it is, and when it was recorded.
namespace rocsmith {

/// It refers to the table and to `rows`, which must outlive it.
RowOrigin origin_of(const Table& table, std::span<const Index> rows);

LabelColumn read_labels(const Table& table, const std::string& name, std::span<const Index> rows);

/// Numbers as they are, or dates as days since 1970; NaN where the cell is empty. The column as a whole must
/// leave no doubt about which part of a date is the day.
NumberColumn read_visit_times(const Table& table, const std::string& name);

}  // namespace rocsmith
