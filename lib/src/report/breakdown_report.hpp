#pragma once

#include "report/parts.hpp"
#include "rocsmith/validate/breakdown.hpp"

// Results by subgroup and by site, and adjusted for covariates, as `roc`, `evaluate` and `compare` all show
// them.
namespace rocsmith {

/// Sets the keys `subgroups`, `subgroup_tests`, `sites` and `adjusted`, as far as they apply.
void set_breakdown(Json& json, const Breakdown& breakdown, const EstimateRows& rows);
void set_site_effects(Json& json, const std::vector<SiteEffect>& effects, const EstimateRows& rows);

/// `whose` begins each heading, as in "CA125". `range` is that of the adjusted measures.
void add_breakdown(Report& report, const Breakdown& breakdown, const std::string& whose,
                   const OperatingRange& range, double level);
void add_site_effects(Report& report, const std::vector<SiteEffect>& effects);

/// For a methods paragraph.
std::string method_for(const Breakdown& breakdown);

}  // namespace rocsmith
