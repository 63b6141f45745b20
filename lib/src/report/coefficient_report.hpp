#pragma once

#include "report/parts.hpp"
#include "rocsmith/validate/fit_panel.hpp"

// A fit's coefficients with their intervals, tests and odds ratios.
namespace rocsmith {

/// Sets the keys `terms`, and as far as they apply `intercept` and `covariance`.
void set_coefficients(Json& json, const PanelFit& fit, const EstimateRows& rows);

/// Nothing if there is neither an interval nor an odds ratio to show.
void add_coefficients(Report& report, const PanelFit& fit);

/// For a methods paragraph.
std::string method_for(const CoefficientTable& table, std::optional<int> replicates);

}  // namespace rocsmith
