#include "rocsmith/io/files.hpp"

#include "entries.hpp"
#include "rocsmith/export/export.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith::r {

cpp11::sexp read_model_file(SEXP path) { return to_r(write_model(load_model(text_from(path)))); }

cpp11::sexp read_text(SEXP path) { return to_r(read_file(text_from(path), largest_model_file)); }

cpp11::sexp parse_json(SEXP json) { return json_to_r(text_from(json)); }

cpp11::sexp export_model_file(SEXP model, SEXP to, SEXP table, SEXP digits) {
  ExportOptions options{text_from(to)};
  if (table != R_NilValue) options.table = text_from(table);
  if (digits != R_NilValue) options.digits = Rf_asInteger(digits);
  const Export exported = export_model(parse_model(text_from(model), "the model"), options);
  return named_list({{"text", to_r(exported.text)}, {"notes", to_r(exported.notes)}});
}

cpp11::sexp write_text(SEXP path, SEXP text, SEXP inputs) {
  check_output_path(text_from(path), texts_from(inputs));
  write_file(text_from(path), text_from(text));
  return R_NilValue;
}

}  // namespace rocsmith::r
