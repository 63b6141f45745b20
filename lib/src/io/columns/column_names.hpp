#pragma once

#include <span>
#include <string_view>

// What a column's name says about its content.
namespace rocsmith {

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

}  // namespace rocsmith
