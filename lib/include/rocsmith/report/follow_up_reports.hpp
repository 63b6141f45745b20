#pragma once

#include "rocsmith/repeated/planning.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"
#include "rocsmith/report/columns.hpp"
#include "rocsmith/survival/prognosis.hpp"

namespace rocsmith {

Report report_on(const RepeatedAuc& result, const DataSummary& data);
/// One row for each subject, with its weight in each scheme.
DataTable weights_table(const RepeatedStudy& study, const RepeatedAuc& result);
/// One row for each point of each series' curve in each scheme.
Columns curves_table(const RepeatedStudy& study, const RepeatedAuc& result);

Report report_on(const StudyPlan& plan);

Report report_on(const Prognosis& result, const DataSummary& data);
/// One row for each step of the two Kaplan-Meier curves.
Columns curves_table(const Prognosis& result);

}  // namespace rocsmith
