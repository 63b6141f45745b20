#pragma once

#include "values.hpp"

// R's headers have to follow cpp11's.
#include <R_ext/Rdynload.h>

namespace rocsmith::r {

void register_trigger(DllInfo* library);

}  // namespace rocsmith::r
