#pragma once

#include "report/page/pages.hpp"

// Sentences for a methods paragraph, from the options that were used. One that does not apply is empty.
namespace rocsmith {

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
