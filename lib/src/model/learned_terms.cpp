

#include "model/shapes.hpp"
#include "roc/spread.hpp"

namespace rocsmith {
namespace {

/// Without gaps but in its own units, and with at most `most` rows of each class.
Sample filled_part(const Sample& sample, std::vector<MarkerRule> rules, Index most, RandomStream random) {
  std::vector<Index> rows;
  for (const auto& [first, count] :
       {std::pair(Index{0}, sample.cases()), {sample.cases(), sample.controls()}}) {
    for (Index k = 0, kept = std::min(count, most); k < kept; ++k)
      rows.push_back(first + k * count / kept + static_cast<Index>(random.below(count / kept)));
  }
  for (MarkerRule& rule : rules) rule.expression = {};
  Sample part = sample.with_rows(rows);
  std::optional<Sample> filled = apply_rules(part, rules);
  return filled ? std::move(*filled) : std::move(part);
}

}  // namespace

LearnedTerms::LearnedTerms(const Sample& sample, const Recipe& recipe, const Execution& execution)
    : rules(learn_rules(sample, recipe.preprocess)) {
  Vector coefficients;
  if (recipe.has_limits()) {
    const Sample part =
        filled_part(sample, rules, recipe.row_limits.shapes, RandomStream(recipe.seed).fork("shapes"));
    choose_lines(part, recipe.target, rules, execution);
    if (recipe.preprocess.transform == Transform::curve)
      coefficients = learn_curves(part, recipe.constraints(sample.names()), rules, execution);
  }

  const std::optional<Sample> changed = apply_rules(sample, rules);
  const Sample& terms = changed ? *changed : sample;
  means = Vector::NullaryExpr(terms.marker_count(), [&](Index j) {
    return moments(column(terms.markers(), j), terms.weights()).mean;
  });
  design = recipe.design_of(terms);
  for (Index j = 0; j < coefficients.size(); ++j) design->set_learned(j, coefficients[j]);
}

}  // namespace rocsmith
