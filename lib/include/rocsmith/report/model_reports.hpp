#pragma once

#include <string>
#include <vector>

#include "rocsmith/report/columns.hpp"
#include "rocsmith/validate/fit_panel.hpp"

namespace rocsmith {

/// With `only`, the parts for the other formats may be left empty.
Report report_on(const PanelFit& fit, std::optional<Format> only = {});
/// The same without any held-out figures in the text.
Report report_on_training(const PanelFit& fit, std::optional<Format> only);
/// Every estimate, one to a row.
Columns estimates_of(const PanelFit& fit);

/// One row for each term, the intercept and the threshold, at full precision.
DataTable formula_table(const Model& model);

}  // namespace rocsmith
