#include "rocsmith/io/new_data.hpp"

#include "io/data_checks.hpp"
#include "io/text_markers.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"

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
}

Vector score_rows(const Table& table, const Model& model) {
  const std::vector<std::string> names = model.markers();
  const std::vector<std::size_t> columns = table.find_all(names);
  Vector sums = Vector::Constant(static_cast<Index>(table.rows()), model.intercept);
  for (std::size_t j = 0; j < names.size(); ++j) {
    const Term& term = model.terms[j];
    const auto levels = model.data.text_markers.find(names[j]);
    if (levels == model.data.text_markers.end()) {
      term.rule.add_multiple(term.coefficient, marker_values(table, columns[j]), view(sums));
    } else {
      term.rule.add_multiple(term.coefficient, coded(table, columns[j], levels->second), view(sums));
    }
  }
  return sums;
}

Dataset load_for_model(const DataSource& source, DataOptions options, const Model& model,
                       const std::optional<std::string>& extra_marker) {
  if (model.terms.empty()) throw InputError("the model uses no marker, so there is nothing to evaluate");
  options.markers = model.markers();
  options.text_markers = model.data.text_markers;
  options.fixed_markers = options.markers.size();
  adopt_codes(model, options.read);
  if (extra_marker && std::ranges::count(options.markers, lower_case(*extra_marker), lower_case) == 0)
    options.markers.push_back(*extra_marker);
  options.keep_incomplete = model.terms[0].rule.if_missing && !extra_marker;
  OutcomeOptions& outcome = options.outcome;
  const bool plain_coding = model.data.case_label == "1" && model.data.control_label == "0";
  if (outcome.case_labels.empty() && outcome.control_labels.empty() && !plain_coding &&
      lower_case(outcome.column) == lower_case(model.data.outcome)) {
    outcome.case_labels = split_labels(model.data.case_label);
    outcome.control_labels = split_labels(model.data.control_label);
  }
  return load_dataset(source, options);
}

}  // namespace rocsmith
