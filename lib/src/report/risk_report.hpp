#pragma once

#include "report/parts.hpp"
#include "rocsmith/validate/risks.hpp"

// Calibration, net benefit and zones, as `evaluate`, `compare` and `fit` all show them.
namespace rocsmith {

/// Sets the keys `calibration` and `net_benefit`.
void set_risks(Json& json, const RiskCheck& check, const EstimateRows& rows);
void set_zones(Json& json, const std::vector<Zone>& zones, const EstimateRows& rows);

/// One sentence on whether the risks can be used.
std::string verdict_on(const RiskCheck& check);

/// `rival` names any test in the decision curve.
void add_risks(Report& report, const RiskCheck& check, const std::string& whose, const std::string& rival,
               double level);
void add_zones(Report& report, const std::vector<Zone>& zones, const std::optional<Population>& population,
               const std::string& heading);

/// "A score up to 1.2 is low, and one above 3.4 is high"
std::string describe_zones(double low, double high, int digits);

/// For a methods paragraph.
std::string method_for(const RiskCheck& check, bool held_out);

}  // namespace rocsmith
