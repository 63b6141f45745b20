#include "rocsmith/model/model.hpp"

#include <cmath>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"

namespace rocsmith {

double RiskCalibration::at(double score) const { return 1 / (1 + std::exp(-(intercept + slope * score))); }

std::vector<std::string> Model::markers() const {
  std::vector<std::string> names;
  names.reserve(terms.size());
  for (const Term& term : terms) names.push_back(term.marker);
  return names;
}

Vector Model::scores(const Matrix& values, const std::vector<std::string>& names) const {
  Vector sums = Vector::Constant(values.rows(), intercept);
  auto next = names.begin();
  for (const Term& term : terms) {
    next = std::find(next, names.end(), term.marker);
    if (next == names.end()) next = std::ranges::find(names, term.marker);
    if (next == names.end()) throw InputError("the model needs the marker " + in_quotes(term.marker));
    term.rule.add_multiple(term.coefficient, column(values, next - names.begin()), view(sums));
  }
  return sums;
}

}  // namespace rocsmith
