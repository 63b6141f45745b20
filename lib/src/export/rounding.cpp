#include "export/rounding.hpp"

#include <array>
#include <cmath>

#include "core/rounding.hpp"

namespace rocsmith {

Model rounded(Model model, int digits) {
  for (Term& term : model.terms) term.coefficient = to_digits(term.coefficient, digits);
  model.intercept = to_digits(model.intercept, digits);
  model.threshold = to_digits(model.threshold, digits);
  if (auto& low = model.low_threshold) low = to_digits(*low, digits);
  if (auto& risk = model.risk) {
    risk->intercept = to_digits(risk->intercept, digits);
    risk->slope = to_digits(risk->slope, digits);
  }
  return model;
}

std::vector<std::uint64_t> count_changed_calls(const Model& model, const Sample& sample,
                                               const Vector& scores) {
  constexpr Index block_rows = 512;
  const Index terms = std::ssize(model.terms);
  const std::vector<Index> columns = model.columns_in(sample.names());
  // The coefficients, then the intercept and the threshold.
  Vector exact(terms + 2);
  for (Index j = 0; j < terms; ++j) exact[j] = model.terms[j].coefficient;
  exact.tail(2) << model.intercept, model.threshold;
  std::array<Vector, most_rounded_digits> formulas;
  const auto formula_at = [&](int digits) -> const Vector& {
    Vector& formula = formulas.at(digits - 1);
    if (formula.size() == 0)
      formula = exact.unaryExpr([&](double number) { return to_digits(number, digits); });
    return formula;
  };

  std::vector<std::uint64_t> counts(most_rounded_digits);
  Matrix values(std::min(block_rows, sample.rows()), terms);
  for (Index first = 0; first < sample.rows(); first += block_rows) {
    const Index rows = std::min(block_rows, sample.rows() - first);
    const auto own = scores.segment(first, rows).array();
    Eigen::ArrayXd sizes = Eigen::ArrayXd::Constant(rows, exact.tail(2).cwiseAbs().sum());
    for (Index j = 0; j < terms; ++j) {
      const MarkerRule& rule = model.terms[j].rule;
      auto block = values.col(j).head(rows) = sample.markers().col(columns[j]).segment(first, rows);
      if (!rule.expression.is_plain() || sample.has_gaps())
        block = block.unaryExpr([&](double x) { return rule.apply(x); });
      sizes += std::abs(exact[j]) * block.array().abs();
    }
    // Rounding moves each number by under 10^(1 - digits) of itself, so rows further off than that are safe.
    const double nearest = ((own - model.threshold).abs() / sizes.max(1e-300)).minCoeff();
    for (int digits = 1; digits <= most_rounded_digits && nearest <= std::pow(10.0, 1 - digits); ++digits) {
      const Vector& formula = formula_at(digits);
      Eigen::ArrayXd sums = Eigen::ArrayXd::Constant(rows, formula[terms]);
      for (Index j = 0; j < terms; ++j) sums += formula[j] * values.col(j).head(rows).array();
      counts[digits - 1] += ((sums > formula[terms + 1]) != (own > model.threshold)).count();
    }
  }
  if (!(model.low_threshold.value_or(HUGE_VAL) < model.threshold)) return counts;
  Model lower = model;
  lower.threshold = std::exchange(lower.low_threshold, std::nullopt).value();
  std::ranges::transform(counts, count_changed_calls(lower, sample, scores), counts.begin(), std::plus<>());
  return counts;
}

}  // namespace rocsmith
