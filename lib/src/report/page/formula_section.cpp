#include <cmath>
#include <numeric>

#include "core/rounding.hpp"
#include "report/chart/charts.hpp"
#include "report/formula.hpp"
#include "report/page/sections.hpp"
#include "report/risk_report.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_terms_worked = 100;

std::string digits(double value) { return fmt::format("{:.7g}", value); }

std::string describe_rule(const Model& model, int threshold_digits = 7) {
  std::string text = fmt::format(
      "The score is {}the sum of coefficient times term, and a score above {} is called a case.",
      model.intercept != 0 ? "the intercept plus " : "", describe_threshold(model, threshold_digits));
  if (model.low_threshold)
    text += fmt::format(" {}.", describe_zones(*model.low_threshold, model.threshold, threshold_digits));
  text += model.risk ? fmt::format(" {} = 1 / (1 + exp(-({} + {} \u00D7 score))).",
                                   model.risk->prevalence
                                       ? fmt::format("At prevalence {:g}, risk", *model.risk->prevalence)
                                       : "The risk",
                                   digits(model.risk->intercept), digits(model.risk->slope))
                     : " The score is not a calibrated risk.";
  if (model.risk && !model.risk->updates.empty()) {
    const RiskUpdate& update = model.risk->updates.back();
    text += fmt::format(" The risk was recalibrated on {} and {} in {}.", count_of(update.cases, "case"),
                        count_of(update.controls, "control"), update.source);
  }
  return text +
         (model.fills_gaps() ? " A missing value becomes the training median."
                             : " A subject who lacks a value gets no score.") +
         " Numbers are shown to 7 digits; the model file and its exports have them all.";
}

/// The case with the median score.
Index typical_case(const Vector& scores, Index cases) {
  std::vector<Index> rows(cases);
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, {}, [&](Index row) { return scores[row]; });
  return rows[cases / 2];
}

TextTable worked_example(const Model& model, const Dataset& data, Index row, double score) {
  TextTable table{.groups = {"", "", "One case", "One case", "One case"},
                  .headings = {"Term", "Coefficient", "Measured", "Term", "Product"}};
  double rest = score - model.intercept;
  for (std::size_t k = 0; k < std::min(model.terms.size(), most_terms_worked); ++k) {
    const Term& term = model.terms[k];
    const double value = data.sample.markers()(row, find_marker(data.sample.names(), term.marker));
    const double product = term.coefficient * term.rule.apply(value);
    table.rows.push_back({describe(term, data.summary, 7), coefficient_of(term, 7),
                          std::isnan(value)      ? "missing"
                          : value == below_limit ? "below the limit"
                          : value == above_limit ? "above the limit"
                                                 : digits(value),
                          digits(term.rule.apply(value)), digits(product)});
    rest -= product;
  }
  if (model.terms.size() > most_terms_worked)
    table.rows.push_back({fmt::format("The other {} terms", model.terms.size() - most_terms_worked), "", "",
                          "", digits(rest)});
  if (model.intercept != 0)
    table.rows.push_back({"Intercept", digits(model.intercept), "", "", digits(model.intercept)});
  table.rows.push_back({"Score", "", "", "", digits(score)});
  return table;
}

TextTable calls_of(const Model& model, const Vector& scores, Index cases) {
  TextTable table{.headings = {"", "Called case", "Called control"}};
  for (const auto& [name, own] :
       {std::pair("Cases", view(scores).first(cases)), {"Controls", view(scores).subspan(cases)}}) {
    const auto called = std::ranges::count_if(own, [&](double score) { return model.calls_case(score); });
    table.rows.push_back({name, std::to_string(called), std::to_string(std::ssize(own) - called)});
  }
  return table;
}

}  // namespace

void add_formula(Page& page, const std::string& whose, const Model& model, const Dataset& data,
                 bool on_training_rows) {
  const Vector scores = model.scores(data.sample);
  const Index row = typical_case(scores, data.sample.cases());
  const double score = scores[row];
  const double margin = model.against_threshold(data.sample)[row];
  Page::Section section{
      "Formula",
      {fmt::format("{} {}", whose, describe_rule(model, digits_to_divide(model.threshold, view(scores), 7))),
       worked_example(model, data, row, score),
       fmt::format("This is the case with the median score. {} is {} {}, so the call is {}{}.", digits(score),
                   model.calls_case(margin) ? "above" : "not above",
                   digits(model.threshold + (score - margin)), model.calls_case(margin) ? "case" : "control",
                   model.risk ? fmt::format(", with a risk of {:.3g}", model.risk->at(score)) : "")}};
  add_limits_and_curves(section.blocks, model, 7);
  add_curve_charts(page.charts, model, data.sample);
  if (on_training_rows) {
    add_heading(section.blocks, "Its calls of the training rows (optimistic):");
    section.blocks.emplace_back(calls_of(model, scores, data.sample.cases()));
    if (!data.sample.weights().empty()) section.blocks.emplace_back(rows_and_subjects_note);
  }
  page.sections.push_back(std::move(section));
  if (on_training_rows && !model.terms.empty())
    page.sections.push_back(
        {"Points chart", blocks_of(points_chart(model, data.sample), data.summary), true});
}

void add_formulas(Page& page, const std::vector<std::pair<std::string, Model>>& models) {
  for (const auto& [name, model] : models) {
    TextTable table{.headings = {"Term", "Coefficient"}};
    for (const Term& term : model.terms)
      table.rows.push_back({describe(term, model.data, 7), coefficient_of(term, 7)});
    if (model.intercept != 0) table.rows.push_back({"Intercept", digits(model.intercept)});
    page.sections.push_back({"Formula of " + name, {describe_rule(model), std::move(table)}});
    add_limits_and_curves(page.sections.back().blocks, model, 7);
  }
}

}  // namespace rocsmith
