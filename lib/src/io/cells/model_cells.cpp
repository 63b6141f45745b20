#include "io/cells/model_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/cells/censoring.hpp"
#include "io/cells/text_markers.hpp"
#include "io/columns/data_checks.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

bool holds_true_and_false(const Column& column) {
  return !column.texts.empty() && std::ranges::all_of(column.texts, [](const std::string& text) {
    return lower_case(text) == "true" || lower_case(text) == "false";
  });
}

}  // namespace

ModelCells::ModelCells(const Table& table, const Model& model)
    : table_(table), model_(model), columns_(table.find_all(model.column_names())) {}

std::vector<double>& ModelCells::own_copy(Values values) {
  if (values.data() != copy_.data()) copy_.assign(values.begin(), values.end());
  return copy_;
}

ModelCells::OddRow& ModelCells::flag(std::size_t row, std::string_view kind, const Term& term) {
  OddRow& odd = odd_rows_[row];
  odd.flag += fmt::format("{}{}: {}", odd.flag.empty() ? "" : "; ", kind, term.marker);
  return odd;
}

Values ModelCells::numbers_of(const Term& term, std::size_t column) {
  const Column& cells = table_.columns[column];
  if (const Levels* levels = model_.levels_of(term)) return copy_ = coded(table_, column, *levels);
  if (term.range.is_binary() && holds_true_and_false(cells)) {
    copy_ = cells.numbers;
    for (std::size_t row = 0; row < copy_.size(); ++row) {
      if (const std::string* text = cells.text(row)) copy_[row] = lower_case(*text) == "true" ? 1 : 0;
    }
    return copy_;
  }
  const std::vector<double>& numbers = table_.numbers(column);
  // A lone 999, or a -1, is left to its row's flag.
  const std::optional<double> code = table_.allow_extreme ? std::nullopt : apparent_code(numbers);
  const bool knows_no_range = term.range.plausible == TrainingRange{}.plausible;
  if (code && (term.range.is_far(*code) || knows_no_range) &&
      (*code < -9 || (*code > 0 && std::ranges::count(numbers, *code) > 1)))
    refuse_code(table_, column, *code);
  return numbers;
}

void ModelCells::check_batch(const Term& term, std::size_t column, Values values) const {
  if (table_.allow_extreme || !suggests_other_units(term.range, values, model_.columns().size())) return;
  std::vector<double> measured;
  std::ranges::copy_if(values, std::back_inserter(measured),
                       [](double x) { return std::isfinite(x) && x != 0; });
  const auto [low, high] = term.range.usual.value_or(term.range.plausible);
  throw InputError(
      fmt::format("{}, column {}: most of its values are from {:.3g} to {:.3g}, but the model was fitted to "
                  "values {} from {:.3g} to "
                  "{:.3g}. Check its units. If these subjects really are so extreme, add --allow-extreme.",
                  table_.source, in_quotes(table_.columns[column].name), quantile(measured, 0.1),
                  quantile(measured, 0.9), term.range.usual ? "mostly" : "within the range", low, high));
}

Values ModelCells::read(std::size_t place) {
  const Term& term = model_.columns()[place];
  const std::size_t column = columns_[place];
  Values values = numbers_of(term, column);
  const TrainingRange& range = term.range;
  const MarkerReading reading = model_.reading_of(term);
  std::vector<std::size_t> odd;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!(values[row] >= range.plausible[0] && values[row] <= range.plausible[1])) [[unlikely]]
      odd.push_back(row);
  }
  std::vector<std::size_t> impossible;
  std::ranges::copy_if(odd, std::back_inserter(impossible),
                       [&](std::size_t row) { return range.is_impossible(values[row]); });
  for (const auto& [side, limit] :
       {std::pair(Censoring::below, reading.lower), {Censoring::above, reading.upper}}) {
    if (!limit) continue;
    hold_to_limit(table_.columns[column], side, *limit, own_copy(values));
    values = copy_;
  }
  check_batch(term, column, values);

  for (const std::size_t row : odd) {
    const double x = values[row];
    if (std::ranges::binary_search(impossible, row)) {
      flag(row, "impossible", term).has_impossible = true;
      own_copy(values)[row] = missing_value;
      values = copy_;
    } else if (std::isnan(x)) {
      const bool fills = model_.inputs.empty() ? term.rule.if_missing.has_value() : model_.fills_gaps();
      OddRow& flagged = flag(row, fills ? "filled" : "missing", term);
      ++flagged.missing;
      flagged.lacks_value = flagged.lacks_value || !fills;
    } else if (std::isinf(x)) {
      // A model of format version 1 has no stand-in for some limits.
      if (std::isnan(term.rule.apply(x))) flag(row, "missing", term).lacks_value = true;
    } else if (range.is_far(x)) {
      flag(row, "far", term).has_far = true;
    }
  }
  return values;
}

std::vector<double> ModelCells::read_for_study(std::size_t place, std::vector<std::string>& notes) {
  const Values cells = read(place);
  std::vector<double> values(cells.begin(), cells.end());
  hold_to_common_limits(table_.columns[columns_[place]], values, notes);
  return values;
}

Matrix ModelCells::term_values(Matrix cells) {
  Matrix values = model_.term_values(std::move(cells));
  for (Index row = 0; row < values.rows() && !model_.inputs.empty(); ++row) {
    if (!values.row(row).array().isInf().any()) continue;
    OddRow& odd = odd_rows_[row];
    if (odd.lacks_value || odd.has_impossible) continue;
    odd.flag += odd.flag.empty() ? "undefined" : "; undefined";
    odd.is_undefined = odd.lacks_value = true;
  }
  return values;
}

std::vector<std::size_t> ModelCells::unscorable_rows() const {
  std::vector<std::size_t> rows;
  for (const auto& [row, odd] : odd_rows_) {
    if (odd.has_impossible || has_no_values(odd) || odd.lacks_value) rows.push_back(row);
  }
  return rows;
}

std::map<std::size_t, std::string> ModelCells::flags() const {
  std::map<std::size_t, std::string> flags;
  for (const auto& [row, odd] : odd_rows_)
    flags.emplace_hint(flags.end(), row, has_no_values(odd) ? "no values" : odd.flag);
  return flags;
}

std::vector<std::string> ModelCells::notes() const {
  std::vector<std::string> notes;
  const auto note = [&](bool OddRow::*has_it, const char* opening, const char* what) {
    const auto is_one = [&](const auto& entry) { return entry.second.*has_it; };
    const auto first = std::ranges::find_if(odd_rows_, is_one);
    if (first == odd_rows_.end()) return;
    notes.push_back(fmt::format("{} {} with {}. The first is {} {}.", opening,
                                count_of(std::ranges::count_if(odd_rows_, is_one), "row"), what,
                                table_.transposed ? "column" : "row", table_.row_numbers[first->first]));
  };
  note(&OddRow::has_impossible, "Found",
       "an impossible value, a negative amount or a code, and so with no score");
  note(&OddRow::is_undefined, "Found",
       "a term that has no value, such as the log of 0, and so with no score");
  note(&OddRow::has_far, "Check", "a value far from every training value");
  return notes;
}

void refuse_swapped_classes(const Model& model, const OutcomeOptions& options, const DataSummary& data) {
  if (!options.case_labels.empty() || !options.control_labels.empty()) return;
  const DataSummary& training = model.data;
  const bool was_reversed = evident_case({training.control_label, training.case_label}) == 0;
  if (!was_reversed && lower_case(data.case_label) != lower_case(training.control_label) &&
      lower_case(data.control_label) != lower_case(training.case_label))
    return;
  throw InputError(
      fmt::format("{}, column {}: {} would be taken as the case, but the model was fitted with {} = {} as "
                  "the case and {} as the "
                  "control. Say which is the case here, with --case.",
                  data.source, in_quotes(data.outcome), in_quotes(data.case_label), training.outcome,
                  in_quotes(training.case_label), in_quotes(training.control_label)));
}

}  // namespace rocsmith
