// R has no hook for "about to be saved", but it does ask an ALTREP vector for its bytes.
#include "trigger.hpp"

#include "entries.hpp"

// R's headers have to follow cpp11's.
#include <R_ext/Altrep.h>

namespace rocsmith::r {
namespace {

R_altrep_class_t trigger_class;

void* bytes_of(SEXP trigger, Rboolean /*writable*/) {
  Rf_eval(R_altrep_data1(trigger), R_BaseEnv);
  return RAW(R_altrep_data2(trigger));
}

}  // namespace

void register_trigger(DllInfo* library) {
  trigger_class = R_make_altraw_class("trigger", "rocsmith", library);
  R_set_altrep_Length_method(trigger_class, [](SEXP) -> R_xlen_t { return 1; });
  R_set_altvec_Dataptr_method(trigger_class, bytes_of);
}

cpp11::sexp make_trigger(SEXP function, SEXP argument) {
  return cpp11::unwind_protect([&] {
    SEXP call = PROTECT(Rf_lang2(function, argument));
    SEXP byte = PROTECT(Rf_ScalarRaw(0));
    SEXP trigger = R_new_altrep(trigger_class, call, byte);
    UNPROTECT(2);
    return trigger;
  });
}

}  // namespace rocsmith::r
