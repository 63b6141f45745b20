#include "io/columns/term_plan.hpp"

#include <fmt/format.h>

#include "io/cells/cell_text.hpp"
#include "io/cells/labels.hpp"
#include "io/columns/column_names.hpp"
#include "io/columns/roles.hpp"
#include "io/columns/study_columns.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

using Step = Calculation::Step;
using Kind = Step::Kind;

constexpr std::size_t most_terms_from_one = 1000;

/// Names and patterns as in --markers, if that is what the list holds; otherwise expressions.
std::vector<Calculation> items_in(const Table& table, const std::string& list, std::string_view option) {
  std::vector<std::string> names;
  for (std::size_t first = 0, end = 0; end != std::string::npos; first = end + 1) {
    end = list.find(',', first);
    const std::string& name = names.emplace_back(trimmed(std::string_view(list).substr(first, end - first)));
    const bool is_pattern =
        name.starts_with('*') || name.ends_with('*') || name.find("..") != std::string::npos;
    if (!table.has(name) && !is_pattern && name.find_first_of("()*/:^<>=`") != std::string::npos)
      return parse_calculations(list, option);
  }
  std::vector<Calculation> items;
  for (const std::string& name : expand_patterns(table, names, {}))
    items.push_back(Calculation::of_column(name));
  return items;
}

std::string label_among(const Levels& levels, const Step& step) {
  const auto found = std::ranges::find(levels, folded(step.label), folded);
  if (found == levels.end())
    throw InputError(fmt::format("--terms: column {} has no {} in the rows that are analysed. It has {}.",
                                 in_quotes(step.column), in_quotes(step.label), list_of(levels)));
  return *found;
}

/// A column of labels that stands alone gives a term for each level but the first.
std::vector<Calculation> by_level(const Calculation& term, const std::map<std::string, Levels>& labelled) {
  std::vector<Calculation> terms{term};
  for (std::size_t k = 0; k < term.steps.size(); ++k) {
    const Step& step = term.steps[k];
    const auto levels = step.reads_column() ? labelled.find(step.column) : labelled.end();
    if (levels == labelled.end()) continue;
    const Levels labels = step.kind == Kind::has_label
                              ? Levels{label_among(levels->second, step)}
                              : Levels(levels->second.begin() + 1, levels->second.end());
    if (terms.size() * labels.size() > most_terms_from_one)
      throw InputError(
          fmt::format("--terms: {} would make over {} terms", in_quotes(term.text()), most_terms_from_one));
    const std::vector<Calculation> before = std::exchange(terms, {});
    for (const std::string& label : labels) {
      for (Calculation one : before) {
        one.steps[k] = {Kind::has_label, 0, step.column, label};
        if (labels.size() > 1 && !one.given_name.empty()) one.given_name += " " + label;
        terms.push_back(std::move(one));
      }
    }
  }
  return terms;
}

/// As in --transform log, a zero is taken as half the least positive value.
Calculation with_floors(const Calculation& term, const Sample& cells, std::vector<std::string>& notes) {
  Calculation result;
  for (const Step& step : term.steps) {
    if (step.operation != nullptr && step.operation->name.starts_with("log") &&
        result.steps.back().kind == Kind::column) {
      const std::string name = result.steps.back().column;
      const Values values = column(cells.markers(), find_marker(cells.names(), name));
      const std::size_t zeros = std::ranges::count(values, 0.0);
      if (zeros > 0 && std::ranges::none_of(values, [](double x) { return x < 0; }) &&
          std::ranges::any_of(values, [](double x) { return x > 0; })) {
        const double floor = std::ranges::min(values, {}, [](double x) { return x > 0 ? x : HUGE_VAL; }) / 2;
        result.steps.insert(
            result.steps.end(),
            {{Kind::number, floor}, {.kind = Kind::operation, .operation = operation_named("max")}});
        const std::string note = fmt::format(
            "Zero has no logarithm, and is taken as half the least positive value: {} ({}, as {:g}).",
            in_quotes(name), count_of(zeros, "zero"), floor);
        if (std::ranges::count(notes, note) == 0) notes.push_back(note);
      }
    }
    result.steps.push_back(step);
  }
  return result;
}

std::vector<Term> inputs_of(const Sample& cells) {
  const std::vector<MarkerRule> rules = learn_rules(cells, {.impute_median = true});
  const bool on_signed_scale = is_on_signed_scale(cells);
  std::vector<Term> inputs;
  for (Index j = 0; j < cells.marker_count(); ++j) {
    inputs.push_back(
        {.marker = cells.names()[j],
         .rule = rules[j],
         .range = learn_range(column(cells.markers(), j), cells.cases(), false, on_signed_scale)});
    inputs.back().rule.if_missing.reset();
  }
  return inputs;
}

void refuse_undefined(const Matrix& values, const Model& computed, const Table& table,
                      std::span<const Index> rows) {
  for (Index j = 0; j < values.cols(); ++j) {
    const Values own = column(values, j);
    const auto first = std::ranges::find(own, above_limit);
    if (first == own.end()) continue;
    const Term& term = computed.terms[j];
    const std::string name = parse_calculation(term.formula, "").columns().back();
    throw InputError(fmt::format(
        "{}: the term {} has no value, here and in {}. A log needs a positive number, and a ratio a divisor "
        "that is not zero. Change the term, or leave those rows out with --where.",
        table.where(rows[first - own.begin()], table.find(name)), in_quotes(term.marker),
        count_of(std::ranges::count(own, above_limit) - 1, "other row")));
  }
}

}  // namespace

TermPlan::TermPlan(const Table& table, DataOptions& options, std::span<const Outcome> outcomes,
                   std::vector<std::string>& notes)
    : is_computed_(!options.terms.empty()), lists_(options.marker_lists.size()) {
  if (options.terms.empty() && lists_.empty()) return;
  if (is_computed_ && (!options.markers.empty() || !options.exclude.empty()))
    throw InputError("--terms takes the place of --markers and --exclude: list every term in it");
  for (std::size_t k = 0; k < lists_.size(); ++k) {
    if (options.marker_lists[k].empty()) continue;
    for (Calculation& item : items_in(table, options.marker_lists[k], k == 0 ? "--base" : "--set"))
      add(table, std::move(item), k);
  }
  for (const std::string& list : options.terms) {
    for (Calculation& item : parse_calculations(list, "--terms")) add(table, std::move(item), {});
  }
  if (options.terms.empty() && (lists_.size() == 1 || !options.markers.empty())) {
    Roles roles = assign_roles(table, options, outcomes);
    // What the base is computed from is no new marker.
    for (const Calculation& term : terms_) {
      for (const std::string& name : term.columns()) roles.of_column[table.find(name)] = Role::excluded;
    }
    refuse_doubtful_roles(table, roles);
    note_columns_left_out(table, roles, notes);
    for (const std::size_t j : roles.markers) {
      if (roles.of_column[j] == Role::marker) terms_.push_back(Calculation::of_column(table.columns[j].name));
    }
  }
  options.markers.clear();
  options.exclude.clear();
  std::set<std::string> seen;
  for (const Calculation& term : terms_) {
    for (const std::string& name : term.columns()) {
      if (seen.insert(name).second) options.markers.push_back(name);
    }
  }
  if (!is_computed_) labelled_.clear();
}

void TermPlan::add(const Table& table, Calculation calculation, std::optional<std::size_t> list) {
  if (calculation.columns().empty())
    throw InputError(fmt::format("the term {} uses no column", in_quotes(calculation.text())));
  for (Step& step : calculation.steps) {
    if (!step.reads_column()) continue;
    const Column& cells = table.columns[table.find(step.column)];
    step.column = cells.name;
    if (step.kind == Kind::column && !holds_labels(cells)) continue;
    labelled_.insert(step.column);
    is_computed_ = is_computed_ || Labelling(cells).labels.size() > 2;
  }
  is_computed_ = is_computed_ || !calculation.is_column();
  const std::size_t place =
      std::ranges::find(terms_, calculation.name(), &Calculation::name) - terms_.begin();
  if (place < terms_.size() && terms_[place].text() != calculation.text())
    throw InputError(fmt::format("two terms are named {}", in_quotes(calculation.name())));
  if (place == terms_.size()) terms_.push_back(std::move(calculation));
  if (list) lists_[*list].push_back(place);
}

void TermPlan::compute(Dataset& data, const Table& table, std::span<const Index> rows) const {
  Model& computed = data.computed;
  std::vector<std::vector<std::string>> names(terms_.size());
  for (std::size_t k = 0; k < terms_.size(); ++k) {
    for (const Calculation& term :
         is_computed_ ? by_level(terms_[k], data.summary.text_markers) : std::vector{terms_[k]}) {
      const std::string formula =
          is_computed_ ? with_floors(term, data.sample, data.summary.notes).text() : "";
      const auto same = std::ranges::find(computed.terms, formula, &Term::formula);
      const std::string& name =
          names[k].emplace_back(same != computed.terms.end() ? same->marker : term.name());
      if (!is_computed_ || same != computed.terms.end()) continue;
      if (std::ranges::count(computed.terms, name, &Term::marker) > 0)
        throw InputError(fmt::format("two terms are named {}", in_quotes(name)));
      computed.terms.push_back({.marker = name, .rule = {}, .formula = formula});
    }
  }
  for (const std::vector<std::size_t>& list : lists_) {
    std::vector<std::string>& own = data.marker_lists.emplace_back();
    for (const std::size_t k : list) own.insert(own.end(), names[k].begin(), names[k].end());
  }
  if (!is_computed_) return;
  computed.inputs = inputs_of(data.sample);
  computed.set_data(data.summary);
  Matrix values = computed.term_values(data.sample.markers());
  refuse_undefined(values, computed, table, rows);
  data.summary.markers = computed.markers();
  data.sample = Sample(std::move(values), data.sample.cases(), computed.markers(), data.sample.row_facts());
}

void Dataset::describe_in(Model& model) const {
  std::set<std::string> used;
  for (Term& term : model.terms) {
    const auto source = std::ranges::find(computed.terms, term.marker, &Term::marker);
    if (source == computed.terms.end()) continue;
    term.formula = source->formula;
    // Its inputs have the stand-ins for limits. For a term, infinity means that it has no value.
    term.rule.if_below_limit = term.rule.if_above_limit = std::nullopt;
    term.range = {};
    for (const std::string& name : parse_calculation(term.formula, "").columns()) used.insert(name);
  }
  std::ranges::copy_if(computed.inputs, std::back_inserter(model.inputs),
                       [&](const Term& input) { return used.contains(input.marker); });
  model.set_data(summary);
}

}  // namespace rocsmith
