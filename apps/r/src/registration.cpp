#include <array>
#include <cpp11/declarations.hpp>

#include "entries.hpp"
#include "rocsmith/command/hosts.hpp"
#include "rocsmith/core/errors.hpp"

// R's headers have to follow cpp11's.
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

namespace rocsmith::r {
namespace {

/// Raises an exception in R as a condition with a class, and with its text whole.
template <class Work>
SEXP with_conditions(const Work& work) {
  std::string text;
  bool is_input = false;
  try {
    return work();
  } catch (const cpp11::unwind_exception&) {
    throw;
  } catch (const std::exception& error) {
    text = with_argument_names(error.what(), Host::r);
    is_input = dynamic_cast<const InputError*>(&error) != nullptr;
  }
  return cpp11::package("rocsmith")[is_input ? "refuse" : "fail"](to_r(text));
}

template <auto Function, class... Arguments>
SEXP entry(Arguments... arguments) {
  BEGIN_CPP11
  return with_conditions([&] { return Function(arguments...); });
  END_CPP11
}

template <auto Function, class... Arguments>
R_CallMethodDef described(const char* name, cpp11::sexp (* /*function*/)(Arguments...)) {
  SEXP (*const address)(Arguments...) = &entry<Function, Arguments...>;
  return {name, reinterpret_cast<DL_FUNC>(address), sizeof...(Arguments)};
}

template <auto Function>
R_CallMethodDef method(const char* name) {
  return described<Function>(name, Function);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): R looks for this name.
extern "C" attribute_visible void R_init_rocsmith(DllInfo* library) {
  static const std::array methods{method<run_job>("run_job"),
                                  method<is_live>("is_live"),

                                  method<result_report>("result_report"),

                                  method<result_table>("result_table"),
                                  method<result_page>("result_page"),
                                  method<describe_command>("describe_command"),
                                  method<column_kinds>("column_kinds"),
                                  method<read_model_file>("read_model_file"),
                                  method<in_r_words>("in_r_words"),
                                  method<model_of_report>("model_of_report"),
                                  method<read_text>("read_text"),
                                  method<parse_json>("parse_json"),
                                  method<export_model_file>("export_model_file"),
                                  method<write_text>("write_text"),
                                  R_CallMethodDef{}};
  R_registerRoutines(library, nullptr, methods.data(), nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
}

}  // namespace rocsmith::r
