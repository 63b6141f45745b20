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

}  // namespace

void adopt_codes(const Model& model, ReadOptions& options) {
  std::ranges::copy(model.data.codes.missing, std::back_inserter(options.codes.missing));
  std::ranges::copy(model.data.codes.below_limit, std::back_inserter(options.codes.below_limit));
  std::ranges::copy(model.data.codes.above_limit, std::back_inserter(options.codes.above_limit));
  for (const Term& term : model.terms)
    options.undetected[folded(term.marker)] = model.reading_of(term).undetected;
}

ScoredRows score_rows(const Table& table, const Model& model) {
  ModelCells cells(table, model);
  Vector sums = Vector::Constant(static_cast<Index>(table.rows()), model.intercept);
  for (std::size_t j = 0; j < model.terms.size(); ++j)
    model.terms[j].rule.add_multiple(model.terms[j].coefficient, cells.read(j), view(sums));
  for (const std::size_t row : cells.unscorable_rows()) view(sums)[row] = missing_value;
  return {std::move(sums), cells.flags(), cells.notes()};
}

Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<std::string>& extra_marker) {
  if (model.terms.empty()) throw InputError("the model uses no marker, so there is nothing to evaluate");
  options.markers = model.markers();
  adopt_codes(model, options.read);
  if (extra_marker && std::ranges::count(options.markers, lower_case(*extra_marker), lower_case) == 0)
    options.markers.push_back(*extra_marker);
  options.required_marker = extra_marker;
  options.incomplete = model.terms[0].rule.if_missing ? IncompleteRows::fill : IncompleteRows::drop;
  OutcomeOptions& outcome = options.outcome;
  const bool plain_coding = model.data.case_label == "1" && model.data.control_label == "0";
  if (outcome.case_labels.empty() && outcome.control_labels.empty() && !plain_coding &&
      lower_case(outcome.column) == lower_case(model.data.outcome)) {
    outcome.case_labels = split_labels(model.data.case_label);
    outcome.control_labels = split_labels(model.data.control_label);
  }
  Dataset data = make_dataset(read_table(source, options.read, wanted_columns(options)), options, &model);
  refuse_swapped_classes(model, outcome, data.summary);
  return data;
}

}  // namespace rocsmith
