#pragma once

#include "rocsmith/validate/breakdown.hpp"

namespace rocsmith {

/// A level's result, with what tests and pooling need besides.
struct AssessedLevel : LevelResult {
  /// How many independent subjects each figure is worth, as a proportion.
  ForEachMeasure<double> worth = {};
  /// The subjects in its smaller class, or in its only one.
  double fewest = 0;
  /// For a level with one class, the part of its AUC's variance that comes from that class.
  double own_variance = 0;
};

ForEachMeasure<Estimate> test_between(const std::vector<AssessedLevel>& levels);

/// By REML on the logit scale, with Knapp and Hartung's interval. Each share is worth that many subjects.
PooledOverSites pool_shares(const std::vector<double>& shares, const std::vector<double>& worth,
                            double level);

AdjustedRoc adjust_for(const Sample& sample, const Vector& scores, const std::vector<RowColumn>& covariates,
                       const OperatingRange& range, double level, std::uint64_t seed,
                       const Execution& execution);

}  // namespace rocsmith
