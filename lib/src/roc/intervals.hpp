#pragma once

#include <optional>
#include <vector>

#include "rocsmith/core/estimate.hpp"

namespace rocsmith {

inline constexpr double default_level = 0.95;

/// Checks --level, and fills in its default.
double confidence_level(std::optional<double> given);

/// The normal quantile that a two-sided interval at this level uses.
double critical_value(double level);
double two_sided_p(double z);

/// estimate +- z * se, cut to [least, greatest], with the two-sided test against `null`. An SE of zero gives
/// neither, and says why.
Estimate normal_estimate(double estimate, double se, double level, double null, double least,
                         double greatest);

/// The same by Student's t, for a difference from zero of at most `greatest` either way.
Estimate student_estimate(double estimate, double se, double level, double degrees_of_freedom,
                          double greatest);

/// Wilson's interval for a measure between 0 and `greatest`, as if it were a proportion of as many subjects
/// as its SE implies. With an SE of zero it is the exact bound for `fewest` subjects, and so is never of zero
/// width.
Estimate bounded_estimate(double estimate, double se, double level, double fewest, double greatest = 1);

std::vector<double> holm_adjusted(const std::vector<double>& p);
std::vector<double> benjamini_hochberg_adjusted(const std::vector<double>& p);

/// Applies one of those to a family in which some tests could not be made. They still count towards its size.
std::vector<std::optional<double>> adjusted_where_known(
    const std::vector<std::optional<double>>& p, std::vector<double> (*adjust)(const std::vector<double>&));

/// Interpolated between order statistics, as R's default is.
double quantile(std::vector<double> values, double share);

}  // namespace rocsmith
