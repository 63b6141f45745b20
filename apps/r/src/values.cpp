#include "values.hpp"

#include <cmath>

#include "rocsmith/core/errors.hpp"

namespace rocsmith::r {
namespace {

SEXP strings_of(const std::vector<std::string>& texts) {
  SEXP strings = PROTECT(Rf_allocVector(STRSXP, static_cast<R_xlen_t>(texts.size())));
  for (R_xlen_t i = 0; i < Rf_xlength(strings); ++i) SET_STRING_ELT(strings, i, characters_of(texts[i]));
  UNPROTECT(1);
  return strings;
}

SEXP vector_of(const OutputColumn& column) {
  const auto rows = static_cast<R_xlen_t>(column.numbers.size());
  SEXP labels = PROTECT(strings_of(column.labels));
  SEXP cells = PROTECT(Rf_allocVector(column.labels.empty() ? REALSXP : STRSXP, rows));
  for (R_xlen_t i = 0; i < rows; ++i) {
    const double number = column.numbers[i];
    if (column.labels.empty()) {
      SET_REAL_ELT(cells, i, std::isnan(number) ? NA_REAL : number);
    } else {
      SEXP label = std::isnan(number) ? R_BlankString : STRING_ELT(labels, static_cast<R_xlen_t>(number));
      SET_STRING_ELT(cells, i, label == R_BlankString ? NA_STRING : label);
    }
  }
  UNPROTECT(2);
  return cells;
}

}  // namespace

std::string utf8_of(SEXP characters) { return cpp11::safe[Rf_translateCharUTF8](characters); }

std::string text_from(SEXP value) {
  if (TYPEOF(value) != STRSXP || Rf_xlength(value) != 1 || STRING_ELT(value, 0) == NA_STRING)
    throw InputError("one string was expected");
  return utf8_of(STRING_ELT(value, 0));
}

std::vector<std::string> texts_from(SEXP values) {
  if (TYPEOF(values) != STRSXP && values != R_NilValue) throw InputError("strings were expected");
  std::vector<std::string> texts;
  texts.reserve(Rf_xlength(values));
  for (R_xlen_t i = 0; i < Rf_xlength(values); ++i) texts.push_back(utf8_of(STRING_ELT(values, i)));
  return texts;
}

std::vector<std::string> names_of(SEXP list) {
  std::vector<std::string> names = texts_from(Rf_getAttrib(list, R_NamesSymbol));
  names.resize(Rf_xlength(list));
  return names;
}

SEXP element(SEXP list, std::string_view name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    if (name == CHAR(STRING_ELT(names, i))) return VECTOR_ELT(list, i);
  }
  return R_NilValue;
}

cpp11::sexp to_r(std::string_view text) {
  return cpp11::unwind_protect([&] { return Rf_ScalarString(characters_of(text)); });
}

cpp11::sexp to_r(const std::vector<std::string>& texts) {
  return cpp11::unwind_protect([&] { return strings_of(texts); });
}

cpp11::sexp to_r(const Columns& columns) {
  return cpp11::unwind_protect([&] {
    const auto count = static_cast<R_xlen_t>(columns.size());
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (R_xlen_t j = 0; j < count; ++j) {
      SET_VECTOR_ELT(list, j, vector_of(columns[j]));
      SET_STRING_ELT(names, j, characters_of(columns[j].name));
    }
    Rf_setAttrib(list, R_NamesSymbol, names);
    UNPROTECT(2);
    return list;
  });
}

cpp11::sexp named_list(std::initializer_list<std::pair<const char*, SEXP>> items) {
  return cpp11::unwind_protect([&] {
    SEXP list = PROTECT(Rf_allocVector(VECSXP, static_cast<R_xlen_t>(items.size())));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, Rf_xlength(list)));
    R_xlen_t i = 0;
    for (const auto& [name, value] : items) {
      SET_VECTOR_ELT(list, i, value);
      SET_STRING_ELT(names, i++, characters_of(name));
    }
    Rf_setAttrib(list, R_NamesSymbol, names);
    UNPROTECT(2);
    return list;
  });
}

}  // namespace rocsmith::r
