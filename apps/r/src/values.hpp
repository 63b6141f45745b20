#pragma once

#include <cpp11/protect.hpp>
#include <cpp11/sexp.hpp>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/report/report.hpp"

// Plain values, to and from R. Text is UTF-8 on this side.
namespace rocsmith::r {

std::string text_from(SEXP value);
std::vector<std::string> texts_from(SEXP values);
/// One element of a character vector.
std::string utf8_of(SEXP characters);
std::vector<std::string> names_of(SEXP list);
/// NULL if the list has no such element.
SEXP element(SEXP list, std::string_view name);

cpp11::sexp to_r(std::string_view text);
cpp11::sexp to_r(const std::vector<std::string>& texts);
/// A named list of vectors, with NA in the empty cells.
cpp11::sexp to_r(const Columns& columns);
cpp11::sexp named_list(std::initializer_list<std::pair<const char*, SEXP>> items);

/// Objects become named lists, arrays of one plain type become vectors, and null becomes NA.
cpp11::sexp json_to_r(std::string_view json);

/// May jump, so it is for use inside cpp11::unwind_protect.
inline SEXP characters_of(std::string_view text) {
  return Rf_mkCharLenCE(text.empty() ? "" : text.data(), static_cast<int>(text.size()), CE_UTF8);
}

}  // namespace rocsmith::r
