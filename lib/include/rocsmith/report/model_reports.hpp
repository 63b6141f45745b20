#pragma once

#include <string>
#include <vector>

#include "rocsmith/report/report.hpp"
#include "rocsmith/validate/fit_panel.hpp"

namespace rocsmith {

/// With `only`, the parts for the other formats may be left empty.
Report report_on(const PanelFit& fit, std::optional<Format> only = {});

/// One row for each term, the intercept and the threshold, at full precision.
DataTable formula_table(const Model& model);

}  // namespace rocsmith
