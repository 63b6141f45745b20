#pragma once

#include "values.hpp"

// What the R code calls.
namespace rocsmith::r {

/// The seconds taken, and a handle on the library's result.
cpp11::sexp run_job(SEXP job, SEXP threads, SEXP progress);
/// False once the handle has been saved and restored.
cpp11::sexp is_live(SEXP handle);
/// The report in each form.
cpp11::sexp result_report(SEXP handle);
cpp11::sexp result_table(SEXP handle, SEXP name);
cpp11::sexp result_page(SEXP handle, SEXP threads, SEXP progress);
cpp11::sexp describe_command(SEXP command);
/// A message of the library's, with its options named as arguments.
cpp11::sexp in_r_words(SEXP message);
/// Here since it is on the path of every fit, where a loop in R would cost too much.
cpp11::sexp column_kinds(SEXP columns);

cpp11::sexp read_model_file(SEXP path);
/// The model file within a fit's JSON.
cpp11::sexp model_of_report(SEXP json);
cpp11::sexp read_text(SEXP path);
cpp11::sexp parse_json(SEXP json);
cpp11::sexp export_model_file(SEXP model, SEXP to, SEXP table, SEXP digits);
cpp11::sexp write_text(SEXP path, SEXP text, SEXP inputs);

}  // namespace rocsmith::r
