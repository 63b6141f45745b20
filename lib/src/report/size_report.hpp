#pragma once

#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {

/// For a protocol: what is assumed, and how many subjects that takes.
std::string sentence_for(const StudySize& size);
/// How it was worked out.
std::string method_for(const StudySize& size);

/// What two and four times the subjects would bring.
std::string describe_forecast(const LearningCurve& curve);

}  // namespace rocsmith
