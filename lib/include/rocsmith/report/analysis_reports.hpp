#pragma once

#include <string>
#include <vector>

#include "rocsmith/core/data_summary.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"
#include "rocsmith/report/report.hpp"
#include "rocsmith/survival/prognosis.hpp"
#include "rocsmith/validate/compare.hpp"
#include "rocsmith/validate/evaluate.hpp"
#include "rocsmith/validate/fit_panel.hpp"
#include "rocsmith/validate/marker_table.hpp"
#include "rocsmith/validate/sample_size.hpp"
#include "rocsmith/validate/screen.hpp"

namespace rocsmith {

/// With `only`, the parts for the other formats may be left empty.
Report report_on(const PanelFit& fit, std::optional<Format> only = {});
/// The same without any held-out figures or points chart in the text.
Report report_on_training(const PanelFit& fit, std::optional<Format> only);
/// Every estimate, one to a row.
Columns estimates_of(const PanelFit& fit);

/// One row for each term, the intercept and the threshold, at full precision.
DataTable formula_table(const Model& model);

/// With `only`, the parts for the other formats are left empty.
Report report_on(const MarkerTable& table, const DataSummary& data, std::optional<Format> only = {});
/// Marker j alone as the table judged it: on the rows that have it, and negated if a lower value means case.
Sample oriented_marker(const MarkerTable& table, const Sample& sample, Index j);
/// Every estimate, one to a row.
Columns estimates_of(const MarkerTable& table);
Columns estimates_of(const Screen& screen);
/// Every point of every marker's curve, with a threshold that gives it.
Columns curves_of(const MarkerTable& table, const Sample& sample);

/// `updated` is the model after it was recalibrated on these rows.
Report report_on(const Evaluation& evaluation, const DataSummary& data, const Model* updated = nullptr);
/// A clause that says if the threshold missed what it was set for, or nothing.
std::string describe_aim(const std::optional<Goal>& aim);

/// For a model that was defined, and not fitted.
Report report_on(const Model& model);

Report report_on(const Comparison& comparison, const DataSummary& data);
/// A row for each method, repeat and row. `fold_labels` are the user's own, or empty.
Columns held_out_scores(const Comparison& comparison, std::size_t cases,
                        const std::vector<std::uint32_t>& row_numbers,
                        const std::vector<std::string>& fold_labels,
                        const std::vector<RowColumn>& carried = {});
/// Throws InputError if its name is taken.
void add_carried(Columns& columns, OutputColumn carried, std::size_t place);

Report report_on(const Screen& screen, const DataSummary& data);
/// From the JSON of a shard's report. `source` names it in errors.
ScreenState parse_screen_shard(std::string_view json, const std::string& source);
PermutationState parse_permutation_shard(std::string_view json, const std::string& source);

Report report_on(const RepeatedAuc& result, const DataSummary& data);
/// One row for each subject, with its weight in each scheme.
DataTable weights_table(const RepeatedStudy& study, const RepeatedAuc& result);
/// One row for each point of each series' curve in each scheme.
Columns curves_table(const RepeatedStudy& study, const RepeatedAuc& result);

Report report_on(const StudyPlan& plan);
Report report_on(const StudySize& size);
Report report_on(const LearningCurve& curve, const DataSummary& data);

Report report_on(const Prognosis& result, const DataSummary& data);
/// One row for each step of the two Kaplan-Meier curves.
Columns curves_table(const Prognosis& result);

}  // namespace rocsmith
