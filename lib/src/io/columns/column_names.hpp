#pragma once

#include <span>
#include <string_view>

#include "rocsmith/io/table.hpp"

namespace rocsmith {

// What a column's name says about its content.

/// Such as "id" or "Patient ID": a name that no marker has.
bool is_identifier_name(std::string_view name);

/// Such as "tube_id" or "PTID": an identifier's, unless its values are measurements.
bool has_id_word(std::string_view name);

/// Such as "No." or "index": an identifier's, if its values are all different.
bool may_be_identifier_name(std::string_view name);

/// Such as "Visit date" or "Admission time": a date's, if its values could be dates.
bool is_date_name(std::string_view name);

/// Such as "batch" or "site_id": the study's design, if its values are codes.
bool is_design_name(std::string_view name);

/// Such as "stage" or "died": part of the outcome, if its values are codes.
bool is_outcome_name(std::string_view name);

/// Such as "OS_months" or "days to death".
bool is_follow_up_name(std::string_view name);

/// Whether any word of the name is in one of the vocabulary's lists.
bool has_word(std::string_view name, std::span<const std::string_view> list);

/// Whether it is made of such words and filler.
bool is_made_of(std::string_view name, std::span<const std::string_view> list);

/// Whether it could be a pattern such as "IL*", or a range such as "m1..m9".
bool may_be_pattern(const std::string& item);

struct MatchedColumn {
  std::size_t column;
  /// It is an end of the range, and so was asked for by its name.
  bool is_named;
};

/// The columns that a pattern or a range stands for, in the file's order. Empty if `item` is a column's own
/// name, or neither. Throws InputError if it matches nothing.
std::vector<MatchedColumn> match_columns(const Table& table, const std::string& item);

/// `items` with each pattern and range replaced by its columns' names, less those in `taken`.
std::vector<std::string> expand_patterns(const Table& table, const std::vector<std::string>& items,
                                         const std::vector<std::string>& taken);

}  // namespace rocsmith
