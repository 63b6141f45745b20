#pragma once

#include "rocsmith/report/chart/chart.hpp"
#include "rocsmith/roc/scores.hpp"

namespace rocsmith {

/// Fills in a chart that has its name, title, caption and horizontal label: a histogram of each class, and
/// the threshold.
Chart score_chart(Chart chart, const Scores& scores, double threshold);

}  // namespace rocsmith
