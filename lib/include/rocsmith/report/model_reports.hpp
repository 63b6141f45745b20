#pragma once

#include <string>
#include <vector>

#include "rocsmith/report/report.hpp"
#include "rocsmith/validate/fit_panel.hpp"

namespace rocsmith {

Report report_on(const PanelFit& fit);

/// One row for each term, the intercept and the threshold, at full precision.
DataTable formula_table(const Model& model);

}  // namespace rocsmith
