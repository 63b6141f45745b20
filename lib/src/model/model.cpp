#include "rocsmith/model/model.hpp"

#include <cmath>

#include "model/inputs.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {

double RiskCalibration::at(double score) const { return 1 / (1 + std::exp(-(intercept + slope * score))); }

std::vector<std::string> Model::markers() const {
  std::vector<std::string> names;
  names.reserve(terms.size());
  for (const Term& term : terms) names.push_back(term.marker);
  return names;
}

std::vector<std::string> Model::column_names() const {
  std::vector<std::string> names;
  for (const Term& term : columns()) names.push_back(term.marker);
  return names;
}

Calculation calculation_of(const Term& term, const Model& model) {
  const std::string source = "the formula of " + in_quotes(term.marker);
  Calculation calculation = parse_calculation(term.formula, source);
  for (Calculation::Step& step : calculation.steps) {
    if (!step.reads_column()) continue;
    const auto input = std::ranges::find(model.inputs, step.column, &Term::marker);
    const Levels* levels = input != model.inputs.end() ? model.levels_of(*input) : nullptr;
    if (levels != nullptr)
      step.number = static_cast<double>(std::ranges::find(*levels, step.label) - levels->begin());
    using Kind = Calculation::Step::Kind;
    if (input == model.inputs.end() || step.kind != (levels != nullptr ? Kind::has_label : Kind::column) ||
        (levels != nullptr && step.number == static_cast<double>(levels->size())))
      throw InputError(source + " does not agree with the inputs on " + in_quotes(step.column));
  }
  return calculation;
}

Matrix Model::term_values(Matrix cells) const {
  if (inputs.empty()) return cells;
  std::map<std::string, Values> by_name;
  for (Index j = 0; j < std::ssize(inputs); ++j) {
    cells.col(j) = cells.col(j).unaryExpr([&](double x) { return inputs[j].rule.apply(x); });
    by_name[inputs[j].marker] = column(cells, j);
  }
  Matrix values(cells.rows(), terms.size());
  for (Index j = 0; j < values.cols(); ++j)
    values.col(j) = calculation_of(terms[j], *this).values(cells.rows(), [&](const std::string& name) {
      return by_name.at(name);
    });
  return values;
}

Vector Model::against_threshold(const Matrix& values, const std::vector<std::string>& names) const {
  Vector margins = scores(values, names);
  if (threshold_varies) margins -= values.col(columns_in(names).back());
  return margins;
}

void Model::set_data(DataSummary summary) {
  data = std::move(summary);
  for (Term& term : inputs.empty() ? terms : inputs) {
    const MarkerReading reading = reading_of(term);
    if (reading.lower) term.rule.if_below_limit = reading.lower->stand_in;
    if (reading.upper) term.rule.if_above_limit = reading.upper->stand_in;
  }
}

MarkerReading Model::reading_of(const Term& term) const {
  const auto found = data.readings.find(term.marker);
  return found != data.readings.end() && term.formula.empty() ? found->second : MarkerReading{};
}

const Levels* Model::levels_of(const Term& term) const {
  const auto found = data.text_markers.find(term.marker);
  return found != data.text_markers.end() && term.formula.empty() ? &found->second : nullptr;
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
