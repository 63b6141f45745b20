#pragma once

#include "report/parts.hpp"
#include "rocsmith/validate/fit_panel.hpp"

// A model's formula, for people.

namespace rocsmith {

/// As in a formula: "ln(tau within 90 to 800)", "curve(age)" or "sex = male". `digits` are for its limits.
std::string describe(const Term& term, const DataSummary& data, int digits);

/// A number, or the formula of a threshold that varies.
std::string describe_threshold(const Model& model, int digits);

/// Empty for a curve, which is not one number.
std::string coefficient_of(const Term& term, int digits);

/// What "within" means, and each curve's knots. Nothing if the model has neither.
void add_limits_and_curves(std::vector<Report::Block>& blocks, const Model& model, int digits);

/// How to use the chart, how many calls it changes, and a table for each marker.
std::vector<Report::Block> blocks_of(const PointsChart& chart, const DataSummary& data);

}  // namespace rocsmith
