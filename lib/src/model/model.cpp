#include "rocsmith/model/model.hpp"

#include <cmath>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

double RiskCalibration::at(double score) const { return 1 / (1 + std::exp(-(intercept + slope * score))); }

std::vector<std::string> Model::markers() const {
  std::vector<std::string> names;
  names.reserve(terms.size());
  for (const Term& term : terms) names.push_back(term.marker);
  return names;
}

void Model::set_data(DataSummary summary) {
  data = std::move(summary);
  for (Term& term : terms) {
    const MarkerReading reading = reading_of(term);
    if (reading.lower) term.rule.if_below_limit = reading.lower->stand_in;
    if (reading.upper) term.rule.if_above_limit = reading.upper->stand_in;
  }
}

MarkerReading Model::reading_of(const Term& term) const {
  const auto found = data.readings.find(term.marker);
  return found != data.readings.end() ? found->second : MarkerReading{};
}

const Levels* Model::levels_of(const Term& term) const {
  const auto found = data.text_markers.find(term.marker);
  return found != data.text_markers.end() ? &found->second : nullptr;
}

std::vector<Index> Model::columns_in(const std::vector<std::string>& names) const {
  std::vector<Index> columns;
  columns.reserve(terms.size());
  auto next = names.begin();  // They are usually in the same order.
  for (const Term& term : terms) {
    next = std::find(next, names.end(), term.marker);
    if (next == names.end()) next = std::ranges::find(names, term.marker);
    if (next == names.end()) throw InputError("the model needs the marker " + in_quotes(term.marker));
    columns.push_back(next - names.begin());
  }
  return columns;
}

Vector Model::scores(const Matrix& values, const std::vector<std::string>& names) const {
  Vector sums = Vector::Constant(values.rows(), intercept);
  const std::vector<Index> columns = columns_in(names);
  for (std::size_t j = 0; j < terms.size(); ++j)
    terms[j].rule.add_multiple(terms[j].coefficient, column(values, columns[j]), view(sums));
  return sums;
}

}  // namespace rocsmith
