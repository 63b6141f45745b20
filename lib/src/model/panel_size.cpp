#include "model/shapes.hpp"
#include "rocsmith/roc/influence.hpp"
#include "search/panel.hpp"

namespace rocsmith {
namespace {

constexpr int inner_folds = 5;
/// If more are needed, all are used.
constexpr Index largest_tried = 30;

/// Within one standard error of the full panel, on these held-out scores.
bool keeps_up(const Sample& sample, const Vector& small, const Vector& full, Measure measure,
              const OperatingRange& range) {
  const Influence ours = influence_on(measure, range, Ranking(by_class(sample, small)));
  const Influence theirs = influence_on(measure, range, Ranking(by_class(sample, full)));
  return theirs.estimate - ours.estimate <=
         1e-12 + standard_error(ours.of_row - theirs.of_row, sample.cases(), Clusters(sample));
}

}  // namespace

int smallest_sufficient_panel(const Sample& sample, Recipe recipe, const Execution& execution) {
  const Index p = sample.marker_count();
  const Index most = std::min(p - 1, largest_tried);
  const Clusters clusters(sample);
  const auto count =
      static_cast<int>(std::min<std::size_t>({inner_folds, clusters.with_cases(), clusters.with_controls()}));
  if (count < 2) return static_cast<int>(p);
  const std::vector<int> folds = clusters.folds(count, RandomStream(recipe.seed).fork("panel size"));

  // A column for each size, and then one for all the markers.
  Matrix held_out(sample.rows(), most + 1);
  execution.for_each(count, [&](std::size_t fold) {
    const std::vector<Index> rows = rows_in_fold(folds, static_cast<int>(fold), true);
    const LearnedTerms terms(sample.with_rows(rows_in_fold(folds, static_cast<int>(fold), false)), recipe,
                             execution);
    const Design& design = terms.design.value();
    const Vector reference = reference_weights(design, execution);
    std::vector<Vector> path = project(design, reference, most, execution);
    path.resize(most + 1, reference);
    const Matrix values = Matrix::NullaryExpr(std::ssize(rows), p, [&](Index i, Index j) {
      return (terms.rules[j].apply(sample.markers()(rows[i], j)) - terms.means[j]) /
             design.scalings()[j].scale;
    });
    for (Index k = 0; k <= most; ++k) held_out(std::span(rows), k) = values * path[k];
  });

  // A TPF is so noisy that almost any panel would pass on it alone.
  for (Index size = std::max<Index>(1, std::ssize(recipe.panel.keep)); size <= most; ++size) {
    const auto passes = [&](Measure measure) {
      return keeps_up(sample, held_out.col(size - 1), held_out.col(most), measure, recipe.target.range);
    };
    if (passes(Measure::auc) && passes(recipe.target.measure)) return static_cast<int>(size);
  }
  return static_cast<int>(p);
}

}  // namespace rocsmith
