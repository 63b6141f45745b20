#pragma once

#include "io/inspection.hpp"
#include "rocsmith/report/report.hpp"

namespace rocsmith {

Report report_on(const Inspection& inspection);

}  // namespace rocsmith
