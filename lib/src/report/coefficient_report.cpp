#include "report/coefficient_report.hpp"

#include "report/formula.hpp"

namespace rocsmith {
namespace {

using Intervals = CoefficientTable::Intervals;

constexpr std::array interval_names{"none", "wald", "sandwich", "bootstrap"};

/// Coefficients and ratios can be of any size.
std::string to_digits_with_interval(const Estimate& figure) {
  const auto digits = [](std::optional<double> value) { return value ? fmt::format("{:.4g}", *value) : "-"; };
  return digits(figure.estimate) +
         (figure.lower ? fmt::format(" ({} to {})", digits(figure.lower), digits(figure.upper)) : "");
}

}  // namespace

void set_coefficients(Json& json, const PanelFit& fit, const EstimateRows& rows) {
  const CoefficientTable& table = fit.coefficients;
  const EstimateRows of_terms = rows.with("kind", "term");
  Json terms = Json::array();
  for (std::size_t j = 0; j < table.terms.size(); ++j) {
    const Term& term = fit.model.terms[j];
    const EstimateRows own = of_terms.with("marker", term.marker);
    Json& entry = terms.emplace_back(with_room({{"name", term.marker}}, 5));
    entry["transform"] = term.rule.expression.name();
    entry["coefficient"] = own.add("coefficient", table.terms[j]);
    if (!table.gives_log_odds || !table.terms[j].estimate) continue;
    entry["odds_ratio"] = own.add("odds_ratio", ratio_for(table.terms[j]));
    if (const auto step = step_of_doubling(term))
      entry["odds_ratio_per_doubling"] = own.add("odds_ratio_per_doubling", ratio_for(table.terms[j], *step));
  }
  json["terms"] = std::move(terms);
  if (table.gives_log_odds) json["intercept"] = of_terms.add("intercept", table.intercept);
  json["term_intervals"] = interval_names.at(static_cast<std::size_t>(table.intervals));
  if (table.intervals != Intervals::none) json["level"] = fit.level;
  if (table.degrees_of_freedom) json["term_df"] = *table.degrees_of_freedom;
  const Index first = table.gives_log_odds ? 0 : 1;
  for (Index i = first; i < table.covariance.rows(); ++i) {
    const Vector row = table.covariance.row(i).tail(table.covariance.cols() - first);
    json["covariance"].push_back(std::vector(row.begin(), row.end()));
  }
}

void add_coefficients(Report& report, const PanelFit& fit) {
  const CoefficientTable& table = fit.coefficients;
  const auto objective = fit.model.options.find("objective");
  if (table.intervals == Intervals::none) {
    if (objective != fit.model.options.end() && objective->second == OptionValue("logistic") &&
        !table.reason.empty())
      report.blocks.emplace_back(fmt::format("The coefficients have {}.", table.reason));
    return;
  }
  const bool has_tests = table.intervals != Intervals::bootstrap;
  TextTable text{.headings = {"Term", "Coefficient", "SE"}};
  if (has_tests) text.headings.emplace_back("p");
  if (table.gives_log_odds) text.headings.insert(text.headings.end(), {"Odds ratio", "Per"});
  const auto add = [&](std::string name, const Estimate& figure) {
    text.rows.push_back(
        {std::move(name), to_digits_with_interval(figure), to_digits_with_interval({figure.se})});
    if (has_tests) text.rows.back().push_back(p_value(figure.p));
  };
  for (std::size_t j = 0; j < table.terms.size(); ++j) {
    const Term& term = fit.model.terms[j];
    if (!table.terms[j].estimate) continue;
    const std::string name = describe(term, fit.model.data, 4);
    add(term.rule.expression.is_log() ? fmt::format("ln({})", term.marker)
        : term.rule.expression.clip   ? term.marker
                                      : name,
        table.terms[j]);
    if (!table.gives_log_odds) continue;
    const std::optional<double> step = step_of_doubling(term);
    text.rows.back().insert(
        text.rows.back().end(),
        {to_digits_with_interval(ratio_for(table.terms[j], step.value_or(1))), step ? "doubling" : "unit"});
  }
  if (table.gives_log_odds) add("(intercept)", table.intercept);
  if (text.rows.empty()) return;
  add_heading(report.blocks, fmt::format("The coefficients, with {} intervals {}:", percent(fit.level),
                                         table.intervals == Intervals::wald ? "by Wald's method"
                                         : has_tests                        ? "that allow for clustered rows"
                                                                            : "from bootstrap refits"));
  report.blocks.emplace_back(std::move(text));
}

std::string method_for(const CoefficientTable& table, std::optional<int> replicates) {
  std::string resampled =
      replicates ? fmt::format("The {}coefficients' intervals are percentiles of {} bootstrap refits.",
                               table.intervals == Intervals::bootstrap ? "" : "standardised ", *replicates)
                 : "";
  if (table.intervals == Intervals::none || table.intervals == Intervals::bootstrap) return resampled;
  return fmt::format(
      "The coefficients and odds ratios have Wald's intervals and tests{}.{}{}",
      table.intervals == Intervals::sandwich ? ", with the cluster sandwich variance and Student's t" : "",
      replicates ? " " : "", resampled);
}

}  // namespace rocsmith
