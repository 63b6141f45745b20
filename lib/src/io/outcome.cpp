#include <fmt/format.h>

#include <array>
#include <map>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/io/dataset.hpp"

namespace rocsmith {
namespace {

struct Label {
  std::string as_typed;
  std::size_t rows = 0;
  Outcome outcome = Outcome::other;
};

/// By the label in lower case.
using Labels = std::map<std::string, Label>;

// Control first.
constexpr std::array<std::array<const char*, 2>, 5> plain_codings{
    {{"0", "1"}, {"false", "true"}, {"no", "yes"}, {"control", "case"}, {"negative", "positive"}}};

std::string listing(const Labels& labels) {
  std::vector<std::string> items;
  for (const auto& [key, label] : labels)
    items.push_back(fmt::format("{} ({})", in_quotes(label.as_typed), count_of(label.rows, "row")));
  return list_of(items, 12);
}

std::string names_of(const Labels& labels, Outcome outcome) {
  std::vector<std::string> names;
  for (const auto& [key, label] : labels) {
    if (label.outcome == outcome) names.push_back(label.as_typed);
  }
  return list_of(names);
}

void assign_classes(Labels& labels, const OutcomeOptions& options, const std::string& place) {
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("{} has the labels {}. {}", place, listing(labels), why));
  };
  const auto assign = [&](const std::vector<std::string>& names, Outcome outcome) {
    for (const std::string& name : names) {
      const auto found = labels.find(lower_case(name));
      if (found == labels.end()) refuse(fmt::format("It has no {}.", in_quotes(name)));
      if (found->second.outcome != Outcome::other) refuse(fmt::format("{} is named twice.", in_quotes(name)));
      found->second.outcome = outcome;
    }
  };
  if (labels.size() < 2) refuse("Both cases and controls are needed.");
  if (options.case_labels.empty() && options.control_labels.empty()) {
    const auto* coding = std::ranges::find_if(plain_codings, [&](const auto& pair) {
      return labels.contains(pair[0]) && labels.contains(pair[1]);
    });
    if (labels.size() > 2 || coding == plain_codings.end())
      refuse("Say which is which with --case and --control.");
    assign({(*coding)[0]}, Outcome::control);
    assign({(*coding)[1]}, Outcome::case_);
    return;
  }
  assign(options.case_labels, Outcome::case_);
  assign(options.control_labels, Outcome::control);
  if (!options.case_labels.empty() && !options.control_labels.empty()) return;
  if (labels.size() != options.case_labels.size() + options.control_labels.size() + 1)
    refuse("Give both --case and --control.");
  for (auto& [key, label] : labels) {
    if (label.outcome == Outcome::other)
      label.outcome = options.case_labels.empty() ? Outcome::case_ : Outcome::control;
  }
}

}  // namespace

std::vector<Outcome> read_outcomes(const Table& table, const OutcomeOptions& options, DataSummary& summary) {
  const Column& column = table.columns[table.find(options.column)];
  Labels labels;
  std::vector<const Label*> label_of_row(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string text = column.label(row);
    if (text.empty()) continue;
    Label& label = labels.try_emplace(lower_case(text), Label{text}).first->second;
    ++label.rows;
    label_of_row[row] = &label;
  }
  assign_classes(labels, options, fmt::format("{}, column {}", table.source, in_quotes(column.name)));
  summary.outcome = column.name;
  summary.case_label = names_of(labels, Outcome::case_);
  summary.control_label = names_of(labels, Outcome::control);
  std::vector<Outcome> outcomes(table.rows());
  std::ranges::transform(label_of_row, outcomes.begin(), [](const Label* label) {
    return label != nullptr ? label->outcome : Outcome::missing;
  });
  return outcomes;
}

}  // namespace rocsmith
