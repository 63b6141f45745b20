#include <fmt/format.h>

#include <algorithm>

#include "io/cells/cell_text.hpp"
#include "io/cells/labels.hpp"
#include "io/columns/column_names.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {
namespace {

/// "Unknown", a second kind of control or a slip in a control's label must not become a case unasked.
bool could_all_be_cases(const Labelling& labelling, const std::vector<Outcome>& classes) {
  std::vector<std::string> controls;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (classes[i] == Outcome::control) controls.push_back(labelling.labels[i].key);
  }
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const std::string& key = labelling.labels[i].key;
    const auto is_like = [&](const std::string& control) {
      return control.size() > 3 && edit_distance(key, control) <= 2;
    };
    if (classes[i] == Outcome::other &&
        (sounds_negative(key) || vocabulary::has(vocabulary::no_answer, key) ||
         vocabulary::has(vocabulary::nothing, key) || std::ranges::any_of(controls, is_like)))
      return false;
  }
  return true;
}

/// The class of each label.
std::vector<Outcome> assign_classes(const Labelling& labelling, const OutcomeOptions& options,
                                    const std::string& place, std::string_view hint) {
  const auto refusal = [&](const std::string& why) {
    return InputError(fmt::format("{} has the labels {}. {}{}", place, labelling.listing(), why, hint));
  };
  std::vector<Outcome> classes(labelling.labels.size(), Outcome::other);
  if (classes.empty()) throw InputError(fmt::format("{} is empty", place));
  if (classes.size() < 2) throw refusal("Both cases and controls are needed.");
  if (options.case_labels.empty() && options.control_labels.empty()) {
    const auto coding = labelling.plain_coding();
    if (!coding) throw refusal("Say which is which with --case and --control.");
    classes[(*coding)[0]] = Outcome::control;
    classes[(*coding)[1]] = Outcome::case_;
    return classes;
  }
  const auto assign = [&](const std::vector<std::string>& names, Outcome outcome) {
    for (const std::string& name : labelling.rejoined(names)) {
      const std::optional<std::size_t> found = labelling.find(name);
      if (!found) throw refusal(fmt::format("It has no {}.", in_quotes(name)));
      if (classes[*found] != Outcome::other)
        throw refusal(fmt::format("{} is named twice.", in_quotes(name)));
      classes[*found] = outcome;
    }
  };
  assign(options.case_labels, Outcome::case_);
  assign(options.control_labels, Outcome::control);
  if (!options.case_labels.empty() && !options.control_labels.empty()) return classes;
  const auto others = std::ranges::count(classes, Outcome::other);
  if (others != 1 && !(others > 1 && options.case_labels.empty() && could_all_be_cases(labelling, classes)))
    throw refusal("Give both --case and --control.");
  std::ranges::replace(classes, Outcome::other,
                       options.case_labels.empty() ? Outcome::case_ : Outcome::control);
  return classes;
}

/// A third label is often a slip in one cell.
std::string locate_rarest(const Table& table, const Labelling& labelling,
                          const std::optional<std::string>& subject) {
  const std::vector<Labelling::Label>& labels = labelling.labels;
  if (labels.size() <= 2) return "";
  const auto rarest = std::ranges::min_element(labels, {}, &Labelling::Label::rows) - labels.begin();
  const std::size_t row = std::ranges::find(labelling.of_row, rarest) - labelling.of_row.begin();
  return fmt::format(
      " The rarest is first met in {} {}{}.", table.transposed ? "column" : "row", table.row_numbers[row],
      subject ? ", of subject " + in_quotes(table.columns[table.find(*subject)].label(row)) : "");
}

/// A spreadsheet's merged cells are saved as text in this way.
bool heads_groups_of_rows(const Labelling& labelling) {
  return labelling.labels.size() > 1 && labelling.of_row.front() >= 0 &&
         labelling.of_row.size() > 3 * labelling.labels.size() &&
         std::ranges::all_of(labelling.labels,
                             [](const Labelling::Label& label) { return label.rows == 1; }) &&
         labelling.of_row[1] < 0;
}

}  // namespace

std::optional<std::size_t> evident_case(const std::array<std::string, 2>& labels) {
  Column column;
  column.numbers = {missing_value, missing_value};
  column.text_of_row = {0, 1};
  column.texts = {labels[0], labels[1]};
  const Labelling labelling(column);
  const auto coding = labelling.plain_coding();
  if (!coding) return std::nullopt;
  return static_cast<std::size_t>(labelling.of_row[1]) == (*coding)[1] ? 1 : 0;
}

std::vector<Outcome> read_outcomes(const Table& table, const OutcomeOptions& options, DataSummary& summary,
                                   const std::optional<std::string>& subject) {
  const Column& column = table.columns[table.find(options.column)];
  const std::string place =
      fmt::format("{}, column {}", column.joined_from ? column.joined_from->source : table.source,
                  in_quotes(column.name));
  const Labelling labelling(column);
  if (heads_groups_of_rows(labelling))
    throw InputError(
        fmt::format("{} has each label only once, above empty cells. Fill in every row's outcome.", place));
  // Read the wrong way round, the outcome's name heads the list of markers.
  const bool may_be_turned =
      column.position == 1 && !table.transposed && labelling.labels.size() == table.rows();
  const std::vector<Outcome> classes =
      assign_classes(labelling, options, place,
                     may_be_turned ? " If the samples are in columns, add --transpose."
                                   : locate_rarest(table, labelling, subject));
  const bool is_flag = labelling.find("1") || labelling.find("true") || labelling.find("yes");
  if (options.case_labels.empty() && options.control_labels.empty() && is_flag &&
      (options.is_event ? has_word(column.name, vocabulary::censoring_words)
                        : is_made_of(column.name, vocabulary::health_words))) {
    throw InputError(fmt::format(
        "{} has the labels {}, and by its name it flags the {}. Say which label is {}, as in --case {}.",
        place, labelling.listing(), options.is_event ? "censored subjects" : "controls",
        options.is_event ? "the event" : "the case",
        labelling.labels[std::ranges::find(classes, Outcome::control) - classes.begin()].name));
  }
  const auto names_of = [&](Outcome outcome) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < classes.size(); ++i) {
      if (classes[i] == outcome) names.push_back(labelling.labels[i].name);
    }
    return list_of(names);
  };
  summary.outcome = column.name;
  summary.case_label = names_of(Outcome::case_);
  summary.control_label = names_of(Outcome::control);
  if (const std::string others = names_of(Outcome::other); !others.empty())
    summary.notes.push_back(
        fmt::format("Neither cases nor controls, and so left out: {} = {}.", column.name, others));
  std::vector<Outcome> outcomes(table.rows());
  std::ranges::transform(labelling.of_row, outcomes.begin(),
                         [&](std::int32_t label) { return label >= 0 ? classes[label] : Outcome::missing; });
  return outcomes;
}

}  // namespace rocsmith
