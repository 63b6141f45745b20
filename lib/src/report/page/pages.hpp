#pragma once

#include "rocsmith/io/dataset.hpp"
#include "rocsmith/io/follow_up.hpp"
#include "rocsmith/report/analysis_reports.hpp"
#include "rocsmith/report/page.hpp"
#include "validate/leading_pairs.hpp"
#include "validate/plane.hpp"

// Each result as a page, from the data and options that gave it. A page runs no analysis of its own.
namespace rocsmith {

Page page_on(const MarkerTable& table, const Dataset& data, const MarkerTableOptions& options);
Page page_on(const Evaluation& evaluation, const Model& model, const Dataset& data,
             const EvaluateOptions& options, const Model* updated);
Page page_on(const PanelFit& fit, const FitValidation& validation, const std::optional<MarkerPlane>& plane,
             const Dataset& data, const FitOptions& options);
Page page_on(const Comparison& comparison, const std::optional<MarkerPlane>& plane, const Dataset& data,
             const CompareOptions& options);
Page page_on(const Screen& screen, const LeadingPairs& pairs, const std::optional<MarkerPlane>& plane,
             const Dataset& data, const ScreenOptions& options);
Page page_on(const RepeatedAuc& result, const VisitData& data, const VisitFileOptions& columns);
Page page_on(const Prognosis& result, const SurvivalData& data, const SurvivalFileOptions& columns);
Page page_on(const StudyPlan& plan);
Page page_on(const StudySize& size);
Page page_on(const LearningCurve& curve, const Dataset& data, const PilotOptions& options);

}  // namespace rocsmith
