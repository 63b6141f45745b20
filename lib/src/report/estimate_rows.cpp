#include "report/estimate_rows.hpp"

#include "roc/measures.hpp"

namespace rocsmith {

EstimateRows::EstimateRows(DataTable& table, std::vector<std::string> keys,
                           const std::vector<std::string>& extras)
    : table_(&table) {
  for (const auto& [name, field] : estimate_fields) keys.emplace_back(name);
  keys.insert(keys.end(), extras.begin(), extras.end());
  keys.emplace_back("reason");
  for (const std::string& heading : keys) cell(keys_, heading) = "";
}

DataTable::Cell& EstimateRows::cell(std::vector<DataTable::Cell>& row, std::string_view heading) const {
  std::vector<std::string>& headings = table_->headings;
  const std::size_t place = std::ranges::find(headings, heading) - headings.begin();
  if (place == headings.size()) headings.emplace_back(heading);
  row.resize(headings.size());
  return row[place];
}

EstimateRows EstimateRows::with(std::string_view key, DataTable::Cell value) const {
  EstimateRows rows = *this;
  if (table_ != nullptr) cell(rows.keys_, key) = std::move(value);
  return rows;
}

EstimateRows EstimateRows::of_differences() const {
  EstimateRows rows = *this;
  rows.are_differences_ = true;
  return rows;
}

void EstimateRows::add_row(std::string_view measure, const Estimate& figure, const Extras& extras) const {
  if (table_ == nullptr) return;
  std::vector<DataTable::Cell>& row = table_->rows.emplace_back(keys_);
  cell(row, "measure") = std::string(measure);
  cell(row, "reason") = figure.reason;
  for (const auto& [name, field] : estimate_fields) cell(row, name) = (figure.*field).value_or(missing_value);
  for (const auto& [name, value] : extras) {
    if (value) cell(row, name) = *value;
  }
}

Json EstimateRows::add(std::string_view measure, const Estimate& figure, const Extras& extras) const {
  add_row(measure, figure, extras);
  Json json = with_room({{"estimate", nullptr}}, 6 + extras.size());
  for (const auto& [name, field] : estimate_fields) {
    if (const auto& value = figure.*field) json[name] = *value;
  }
  if (!figure.reason.empty()) json["reason"] = figure.reason;
  for (const auto& [name, value] : extras) {
    if (value) json[name] = *value;
  }
  return json;
}

Json EstimateRows::add(const Target& target, const std::vector<Estimate>& figures,
                       const std::function<Extras(std::size_t)>& extras) const {
  Json json = with_room(Json::object(), figures.size());
  for (std::size_t m = 0; m < figures.size(); ++m) {
    Extras own = extras ? extras(m) : Extras();
    if (!are_differences_)
      own.emplace(own.begin(), "standardised",
                  standardised_area(target.shown[m], target.range, figures[m].estimate));
    const std::string measure(name_of(target.shown[m]));
    json[measure] = add(measure, figures[m], own);
  }
  return json;
}

void EstimateRows::set(Json& json, const Accuracy& accuracy, std::string_view suffix) const {
  for (const NamedEstimate& each : named_estimates(accuracy))
    json[each.key] = add(std::string(each.key).append(suffix), each.figure);
  set(json, "true_positives", accuracy.true_positives);
  set(json, "false_negatives", accuracy.false_negatives);
  set(json, "false_positives", accuracy.false_positives);
  set(json, "true_negatives", accuracy.true_negatives);
}

std::vector<NamedEstimate> named_estimates(const Accuracy& accuracy) {
  std::vector<NamedEstimate> figures{{"sensitivity", "Sensitivity", accuracy.sensitivity, 3},
                                     {"specificity", "Specificity", accuracy.specificity, 3},
                                     {"positive_likelihood_ratio", "LR+", accuracy.positive_ratio, 2},
                                     {"negative_likelihood_ratio", "LR-", accuracy.negative_ratio, 2}};
  if (accuracy.positive_value) figures.push_back({"ppv", "PPV", *accuracy.positive_value, 3});
  if (accuracy.negative_value) figures.push_back({"npv", "NPV", *accuracy.negative_value, 4});
  return figures;
}

std::optional<double> standardised_area(Measure measure, const OperatingRange& range,
                                        std::optional<double> area) {
  const auto window = window_of(measure, range);
  if (!area || !window || window->is_point() || measure == Measure::auc) return std::nullopt;
  return standardised_partial_auc(*area, window->from, window->to);
}

}  // namespace rocsmith
