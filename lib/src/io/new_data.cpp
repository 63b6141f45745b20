#include "rocsmith/io/dataset.hpp"

#include "io/cells/cell_text.hpp"
#include "io/cells/model_cells.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// A summary lists several labels as "a, b".
std::vector<std::string> split_labels(std::string_view labels) {
  std::vector<std::string> each;
  for (std::size_t end = 0; end != std::string_view::npos;
       labels.remove_prefix(std::min(labels.size(), end + 2))) {
    end = labels.find(", ");
    each.emplace_back(labels.substr(0, end));
  }
  return each;
}

void add_column(Table& table, std::string name, const Vector& values) {
  Column& column = table.columns.emplace_back();
  column.name = std::move(name);
  column.numbers.assign(values.begin(), values.end());
}

/// Replaces the columns that a model's terms are computed from by those terms. The rival's stay.
void compute_terms(Dataset& data, const Model& model, const std::vector<std::string>& kept) {
  const Sample& cells = data.sample;
  Matrix values = model.term_values(cells.markers().leftCols(std::ssize(model.inputs)));
  std::vector<std::string> names = model.markers();
  for (const std::string& name : kept) {
    if (std::ranges::count(names, lower_case(name), lower_case) > 0) continue;
    values.conservativeResize(Eigen::NoChange, values.cols() + 1);
    values.rightCols(1) = cells.markers().col(find_marker(cells.names(), name));
    names.push_back(name);
  }
  data.sample = Sample(std::move(values), cells.cases(), std::move(names), cells.row_facts());
}

}  // namespace

void adopt_codes(const Model& model, ReadOptions& options) {
  std::ranges::copy(model.data.codes.missing, std::back_inserter(options.codes.missing));
  std::ranges::copy(model.data.codes.below_limit, std::back_inserter(options.codes.below_limit));
  std::ranges::copy(model.data.codes.above_limit, std::back_inserter(options.codes.above_limit));
  for (const Term& term : model.columns())
    options.undetected[folded(term.marker)] = model.reading_of(term).undetected;
}

ScoredRows score_rows(const Table& table, const Model& model) {
  ModelCells cells(table, model);
  const auto rows = static_cast<Index>(table.rows());
  Vector sums = Vector::Constant(rows, model.intercept);
  Vector margins;
  if (model.inputs.empty()) {
    for (std::size_t j = 0; j < model.terms.size(); ++j)
      model.terms[j].rule.add_multiple(model.terms[j].coefficient, cells.read(j), view(sums));
  } else {
    Matrix values(rows, model.inputs.size());
    for (Index j = 0; j < values.cols(); ++j) values.col(j) = as_vector(cells.read(j));
    values = cells.term_values(std::move(values));
    sums = model.scores(values, model.markers());
    margins = model.against_threshold(values, model.markers());
  }
  for (const std::size_t row : cells.unscorable_rows()) view(sums)[row] = missing_value;
  Vector calls = sums.array().isNaN().select(
      sums, ((model.inputs.empty() ? sums : margins).array() > model.threshold).cast<double>());
  return {std::move(sums), std::move(calls), cells.flags(), cells.notes()};
}

Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<RivalSource>& rival) {
  if (model.terms.empty()) throw InputError("the model uses no marker, so there is nothing to evaluate");
  options.markers = model.column_names();
  const Model* other = rival ? rival->model : nullptr;
  if (other != nullptr) adopt_codes(*other, options.read);
  adopt_codes(model, options.read);
  options.incomplete = model.fills_gaps() ? IncompleteRows::fill : IncompleteRows::drop;
  OutcomeOptions& outcome = options.outcome;
  const bool plain_coding = model.data.case_label == "1" && model.data.control_label == "0";
  if (outcome.case_labels.empty() && outcome.control_labels.empty() && !plain_coding &&
      lower_case(outcome.column) == lower_case(model.data.outcome)) {
    outcome.case_labels = split_labels(model.data.case_label);
    outcome.control_labels = split_labels(model.data.control_label);
  }
  Table table = read_table(source, options.read, wanted_columns(options));
  if (rival) options.required_markers = {rival->name};
  if (rival && other != nullptr) {
    const ScoredRows theirs = score_rows(table, *other);
    for (const std::string& note : theirs.notes) table.notes.push_back(rival->name + ": " + note);
    add_column(table, rival->name, theirs.scores);
    add_column(table, options.required_markers.emplace_back(rival->calls_name()),
               (theirs.calls.array() == 1).cast<double>());
  }
  for (const std::string& name : options.required_markers) {
    if (std::ranges::count(options.markers, lower_case(name), lower_case) == 0)
      options.markers.push_back(name);
  }
  Dataset data = make_dataset(std::move(table), options, &model);
  if (rival && other != nullptr) std::erase(data.summary.markers, rival->calls_name());
  if (!model.inputs.empty()) compute_terms(data, model, options.required_markers);
  refuse_swapped_classes(model, outcome, data.summary);
  return data;
}

}  // namespace rocsmith
