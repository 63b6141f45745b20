#include "report/estimate_rows.hpp"

#include "report/parts.hpp"

#include "roc/measures.hpp"

namespace rocsmith {

namespace {

/// One row of a long table, read by its columns' names.
struct LongRow {
  const std::vector<std::string>& headings;
  const std::vector<DataTable::Cell>& cells;

  template <class Value>
  [[nodiscard]] const Value* at(std::string_view name) const {
    const std::size_t place = std::ranges::find(headings, name) - headings.begin();
    return place < cells.size() ? std::get_if<Value>(&cells[place]) : nullptr;
  }
  [[nodiscard]] std::optional<double> number(std::string_view name) const {
    const auto* value = at<double>(name);
    return value == nullptr || std::isnan(*value) ? std::nullopt : std::optional(*value);
  }
  [[nodiscard]] bool is_in(const Slice& slice) const {
    return std::ranges::all_of(slice.keys, [&](const auto& key) {
      const auto* cell = at<std::string>(key.first);
      return (cell != nullptr ? std::string_view(*cell) : "") == key.second;
    });
  }
  [[nodiscard]] Estimate estimate() const {
    return {number("estimate"), number("se"), number("lower"),
            number("upper"),    number("p"),  *at<std::string>("reason")};
  }
  [[nodiscard]] std::string shown(const std::string& field) const {
    const int decimals = decimals_for(*at<std::string>("measure"));
    if (field.empty()) return with_interval(estimate(), decimals);
    if (const auto* text = at<std::string>(field)) return *text;
    if (field == "estimate") return fixed(number(field), decimals);
    return number(field) ? p_value(number(field)) : "";
  }
};

}  // namespace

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

void add_view(Report& report, const DataTable& estimates, const std::string& corner,
              const std::vector<Slice>& rows, const std::vector<Slice>& columns) {
  TextTable table{.groups = {""}, .headings = {corner}};
  for (const Slice& row : rows) table.rows.push_back({row.heading});
  Reasons reasons;
  for (const Slice& column : columns) {
    std::vector<std::string> cells(rows.size());
    for (const std::vector<DataTable::Cell>& each : estimates.rows) {
      const LongRow found{estimates.headings, each};
      for (std::size_t k = 0; k < rows.size() && found.is_in(column); ++k) {
        if (!found.is_in(rows[k])) continue;
        cells[k] = found.shown(column.field);
        if (column.field.empty())
          reasons.add(rows[k].heading + ": " + column.heading.substr(0, column.heading.find(" (")),
                      found.estimate());
      }
    }
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    if (column.field == "transform") ++table.word_columns;
    table.groups.push_back(column.group);
    table.headings.push_back(column.heading);
    for (std::size_t k = 0; k < rows.size(); ++k) table.rows[k].push_back(cells[k]);
  }
  if (std::ranges::all_of(table.groups, &std::string::empty)) table.groups.clear();
  report.blocks.emplace_back(std::move(table));
  reasons.add_to(report);
}

std::vector<NamedEstimate> named_estimates(const Accuracy& accuracy) {
  std::vector<NamedEstimate> figures{{"sensitivity", "Sensitivity", accuracy.sensitivity},
                                     {"specificity", "Specificity", accuracy.specificity},
                                     {"positive_likelihood_ratio", "LR+", accuracy.positive_ratio},
                                     {"negative_likelihood_ratio", "LR-", accuracy.negative_ratio}};
  if (accuracy.positive_value) figures.push_back({"ppv", "PPV", *accuracy.positive_value});
  if (accuracy.negative_value) figures.push_back({"npv", "NPV", *accuracy.negative_value});
  return figures;
}

std::optional<double> standardised_area(Measure measure, const OperatingRange& range,
                                        std::optional<double> area) {
  const auto window = window_of(measure, range);
  if (!area || !window || window->is_point() || measure == Measure::auc) return std::nullopt;
  return standardised_partial_auc(*area, window->from, window->to);
}

}  // namespace rocsmith
