#pragma once

#include "rocsmith/repeated/planning.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"
#include "rocsmith/report/chart/chart.hpp"
#include "rocsmith/survival/prognosis.hpp"

namespace rocsmith {

/// Each series' weighted ROC curves, the areas with their intervals, and the efficiencies in a study of its
/// shape.
std::vector<Chart> charts_of(const RepeatedStudy& study, const RepeatedAuc& result);

/// The gain from optimal weights, by the correlation between visits and by the incidence.
std::vector<Chart> charts_of(const StudyPlan& plan);

/// `time` names the column of times.
Chart kaplan_meier_chart(const Prognosis& result, const std::string& time);

}  // namespace rocsmith
