#pragma once

#include "report/chart/estimate_charts.hpp"
#include "rocsmith/validate/compare.hpp"

namespace rocsmith {

/// More curves than this cannot be told apart.
inline constexpr std::size_t most_curves = 6;

/// One method's ROC curves: pooled, fold-averaged and training.
void add_method_curves(std::vector<Chart>& charts, const std::string& name, const Comparison& comparison,
                       const MethodResult& method, const Sample& sample);
/// The methods' pooled curves, their estimates, and their differences from the reference.
void add_contest_charts(std::vector<Chart>& charts, const Comparison& comparison, const Sample& sample);
/// Nothing without a limit on the number of markers.
void add_size_chart(std::vector<Chart>& charts, const Comparison& comparison);

/// Each series has a standardised coefficient for every marker, and the largest are shown. Returns their
/// names.
std::vector<std::string> add_coefficient_chart(std::vector<Chart>& charts,
                                               const std::vector<std::string>& markers,
                                               const std::vector<Estimates>& all, const std::string& remark);

}  // namespace rocsmith
