#include <algorithm>
#include <nlohmann/json.hpp>

#include "entries.hpp"
#include "values.hpp"

namespace rocsmith::r {
namespace {

using Json = nlohmann::ordered_json;

// R may jump out of these functions, so they hold nothing that has a destructor.
SEXP value_of(const Json& json);

SEXP characters_in(const Json& json) { return characters_of(json.get_ref<const std::string&>()); }
bool is_number(const Json& json) { return json.is_number() || json.is_null(); }
double number_in(const Json& json) { return json.is_null() ? NA_REAL : json.get<double>(); }
bool has_name(const Json& json) { return json.contains("name") && json["name"].is_string(); }

/// The items of an array are named too, if each has a "name".
SEXP list_of(const Json& json) {
  const bool is_named =
      json.is_object() || (!json.empty() && std::all_of(json.begin(), json.end(), has_name));
  SEXP list = PROTECT(Rf_allocVector(VECSXP, static_cast<R_xlen_t>(json.size())));
  SEXP names = PROTECT(Rf_allocVector(STRSXP, is_named ? Rf_xlength(list) : 0));
  R_xlen_t i = 0;
  for (auto item = json.begin(); item != json.end(); ++item, ++i) {
    SET_VECTOR_ELT(list, i, value_of(*item));
    if (is_named)
      SET_STRING_ELT(names, i, json.is_object() ? characters_of(item.key()) : characters_in((*item)["name"]));
  }
  if (is_named) Rf_setAttrib(list, R_NamesSymbol, names);
  UNPROTECT(2);
  return list;
}

SEXP array_of(const Json& json) {
  const bool has_numbers = std::all_of(json.begin(), json.end(), is_number);
  const bool has_texts = std::all_of(json.begin(), json.end(), [](const Json& x) { return x.is_string(); });
  if (has_numbers == has_texts) return list_of(json);
  SEXP values = PROTECT(Rf_allocVector(has_numbers ? REALSXP : STRSXP, static_cast<R_xlen_t>(json.size())));
  R_xlen_t i = 0;
  for (const Json& item : json) {
    if (has_numbers) {
      SET_REAL_ELT(values, i++, number_in(item));
    } else {
      SET_STRING_ELT(values, i++, characters_in(item));
    }
  }
  UNPROTECT(1);
  return values;
}

SEXP value_of(const Json& json) {
  if (is_number(json)) return Rf_ScalarReal(number_in(json));
  if (json.is_boolean()) return Rf_ScalarLogical(static_cast<int>(json.get<bool>()));
  if (json.is_string()) return Rf_ScalarString(characters_in(json));
  return json.is_array() ? array_of(json) : list_of(json);
}

}  // namespace

cpp11::sexp model_of_report(SEXP json) {
  return to_r(Json::parse(text_from(json)).at("model").dump(2) + "\n");
}

cpp11::sexp json_to_r(std::string_view json) {
  const Json parsed = json.empty() ? Json::object() : Json::parse(json);
  return cpp11::unwind_protect([&] { return value_of(parsed); });
}

}  // namespace rocsmith::r
