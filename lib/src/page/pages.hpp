#pragma once

#include "rocsmith/io/dataset.hpp"
#include "rocsmith/io/follow_up.hpp"
#include "rocsmith/page/page.hpp"
#include "rocsmith/report/analysis_reports.hpp"
#include "rocsmith/report/follow_up_reports.hpp"
#include "rocsmith/report/model_reports.hpp"

// Each result as a page, from the data and options that gave it.
namespace rocsmith {

Page page_on(const MarkerTable& table, const Dataset& data, const MarkerTableOptions& options);
Page page_on(const Evaluation& evaluation, const Model& model, const Dataset& data,
             const EvaluateOptions& options);
/// Cross-validates the fit's method, since training figures alone would mislead the reader.
Page page_on(const PanelFit& fit, const Dataset& data, const FitOptions& options, const Execution& execution);
Page page_on(const Comparison& comparison, const Dataset& data, const CompareOptions& options,
             const Execution& execution);
Page page_on(const Screen& screen, const Dataset& data, const ScreenOptions& options,
             const Execution& execution);
Page page_on(const RepeatedAuc& result, const VisitData& data, const VisitFileOptions& columns);
Page page_on(const Prognosis& result, const SurvivalData& data, const SurvivalFileOptions& columns);
Page page_on(const StudyPlan& plan);

}  // namespace rocsmith
