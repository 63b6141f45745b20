#pragma once

#include "report/page/pages.hpp"
#include "report/parts.hpp"

namespace rocsmith {

// What most pages have in common.

/// "212 cases and 357 controls", counted in subjects.
std::string count_subjects(const DataSummary& data);
/// Its measure for any reader: "sensitivity at 90% specificity".
std::string in_words(const Target& target);
/// "0.81 (95% interval 0.75 to 0.87)", or as much of that as is known.
std::string in_words(const Estimate& figure, std::optional<double> level, int decimals = 3);

/// The report's tables, then its notes without any ids.
void add_results(Page& page, const Report& report, const DataSummary& data);

/// The formula with one of the sample's cases worked through, and the calls that it makes of the sample.
/// `whose` says which model it is.
void add_formula(Page& page, const std::string& whose, const Model& model, const Dataset& data,
                 bool on_training_rows);
/// For models that stand in for a marker.
void add_formulas(Page& page, const std::vector<std::pair<std::string, Model>>& models);

/// Who was read, left out and analysed.
void add_flow(Page& page, const DataSummary& data, const char* cases = "cases",
              const char* controls = "controls");
/// The same, and the distribution of the first of `markers` in each class.
void add_subjects(Page& page, const Dataset& data, const std::vector<std::string>& markers);

/// The methods paragraph, what the guidelines ask for besides, and the data's checksums.
void add_ending(Page& page, const std::vector<std::string>& methods, const DataSummary& data,
                const std::string& checksum_of_values);
void add_ending(Page& page, const std::vector<std::string>& methods, const Dataset& data);

// Sentences for a methods paragraph, from the options that were used. One that does not apply is empty.

/// What was done about missing and censored values, and about several rows for a subject.
std::string method_for_rows(const Dataset& data, bool median_filled);
std::string method_for_target(const Target& target);
std::string method_for(const Recipe& recipe, Index markers);
/// The limits on a panel's markers.
std::string method_for(const PanelOptions& panel);
std::string method_for(const CutoffPlan& cutoff, std::string_view chosen_on);
std::string method_for_folds(int folds, std::size_t repeats, const FoldOptions& options,
                             const Sample& sample);
/// Its folds, intervals and tests.
std::string method_for(const Comparison& comparison, const FoldOptions& options, const Sample& sample);
/// For scores that were not fitted to these rows.
std::string method_for(const InferenceOptions& inference, double level, const Dataset& data, bool all_delong);

}  // namespace rocsmith
