#include "validate/uncertainty.hpp"

#include "rocsmith/roc/influence.hpp"

namespace rocsmith {
namespace {

/// Only a ratio is estimated, so this many rows of a class are plenty.
constexpr Index most_rows = 4000;
/// For a linear rule on pure noise, theory doubles the variance, where the unstable share is 1. These two
/// were set by the simulation of docs/validation.md. The share is capped because the jackknife overstates it
/// for a fit that jumps.
constexpr double excess_per_share = 1.3;
constexpr double largest_share = 1.4;

}  // namespace

Matrix refit_placements(const Sample& sample, const std::vector<Trained>& fits) {
  std::vector<Index> rows;
  for (const auto& [first, size] :
       {std::pair(Index{0}, sample.cases()), {sample.cases(), sample.controls()}}) {
    const Index kept = std::min(size, most_rows);
    for (Index k = 0; k < kept; ++k) rows.push_back(first + k * size / kept);
  }
  Matrix placements(rows.size(), fits.size());
  for (Index k = 0; k < placements.cols(); ++k) {
    const SomeScores some(by_class(sample, fits[k].scores), rows);
    placements.col(k) = influence_on(Measure::auc, {}, Ranking(some.view())).of_row;
  }
  // Squares are summed later, and a subject's rows should count once between them.
  for (Index i = 0; i < placements.rows(); ++i)
    placements.row(i) /= std::sqrt(weight_at(sample.weights(), rows[i]));
  return placements;
}

double refitting_factor(const Matrix& placements) {
  const auto folds = static_cast<double>(placements.cols());
  const double whole = placements.squaredNorm() / folds;
  if (whole < 1e-24) return 1;
  // The jackknife's estimate of how much the placements vary between independent training sets.
  const double unstable =
      (folds - 1) / folds * (placements.colwise() - placements.rowwise().mean()).squaredNorm();
  return 1 + excess_per_share * std::min(largest_share, unstable / whole);
}

}  // namespace rocsmith
