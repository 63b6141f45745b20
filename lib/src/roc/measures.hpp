#pragma once

#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// The share of case-control pairs in the right order, ties counting half.
double auc(const Scores& scores);

/// The area under the ROC polygon between two false-positive fractions, not rescaled.
double partial_auc(const Scores& scores, double from, double to);

/// McClish's rescaling of a partial area: 0.5 is chance and 1 is perfect.
double standardised_partial_auc(double area, double from, double to);

/// The share of cases above the lowest threshold whose false-positive fraction is at most `fpf`.
double tpf_at(const Scores& scores, double fpf);

/// The largest sensitivity + specificity - 1 at any threshold.
double youden_index(const Scores& scores);

/// The highest score that more than `mass` of the class reaches; the lowest score if there is none.
double score_exceeding(const ClassScores& scores, double mass);

/// How much of the class lies strictly above `threshold`.
double mass_above(const ClassScores& scores, double threshold);

}  // namespace rocsmith
