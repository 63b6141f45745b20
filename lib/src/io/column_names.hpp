#pragma once

#include <string_view>

// What a column's name says about its content.
namespace rocsmith {

/// Such as "id" or "Patient ID": a name that no marker has.
bool is_identifier_name(std::string_view name);

/// Such as "tube_id": an identifier's, unless its values are measurements.
bool has_id_word(std::string_view name);

/// Such as "No." or "index": an identifier's, if its values are all different.
bool may_be_identifier_name(std::string_view name);

/// Such as "Visit date" or "Admission time": a date's, if its values could be dates.
bool is_date_name(std::string_view name);

}  // namespace rocsmith
