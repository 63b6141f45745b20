#include "report/breakdown_report.hpp"
#include "report/chart/charts.hpp"
#include "report/coefficient_report.hpp"
#include "report/held_out.hpp"
#include "report/page/sections.hpp"
#include "roc/intervals.hpp"
#include "roc/measures.hpp"
#include "rocsmith/core/errors.hpp"

// The pages of the commands that fit panels.
namespace rocsmith {
namespace {

std::vector<Estimate> coefficients_of(const Fit& fit) {
  const Vector values = standardised_coefficients(fit);
  return point_estimates({values.begin(), values.end()});
}

void add_training_scores(Page& page, const std::string& whose, const Model& model, const Sample& sample) {
  const Vector scores = model.scores(sample);
  page.charts.push_back(score_chart({"scores",
                                     "Training scores of " + whose,
                                     "These rows were used to fit it, so new subjects will overlap more.",
                                     {"Score"}},
                                    by_class(sample, scores), model.threshold, model.low_threshold));
}

void add_training_curve(Page& page, const std::string& whose, const Model& model, const Sample& sample,
                        const Target& target) {
  const Vector scores = model.scores(sample);
  add_roc_charts(
      page.charts,
      {"roc", "Training ROC curve of " + whose, "It is optimistic. The mark is the operating point."},
      {trace_of(with_auc("Training (optimistic)", {auc(by_class(sample, scores))}), by_class(sample, scores),
                model.threshold)},
      target);
}

std::string held_out_finding(const Comparison& check, const std::string& training) {
  const Target& target = check.target;
  const MethodResult& method = check.methods.front();
  return fmt::format(
      "Cross-validation puts its {} on new subjects at {}{}; on the training rows, where figures tend to be "
      "optimistic, it is {}. At its threshold, held-out sensitivity was {} and specificity {}.",
      in_words(target),
      in_words(method.pooled[target.place_of(target.measure)], check.level, decimals_for(target.measure)),
      check.beats_chance ? "" : ", which is not detectably better than chance", training,
      fixed(method.sensitivity.estimate, 2), fixed(method.specificity.estimate, 2));
}

std::string finding_of(const Comparison& comparison, const DataSummary& data) {
  const Target& target = comparison.target;
  const std::size_t m = target.place_of(target.measure);
  const MethodResult& winner = comparison.methods[comparison.winner];
  const std::string opening =
      fmt::format("{} of combining {} {} cross-validated on {}.", count_of(comparison.methods.size(), "way"),
                  count_of(comparison.markers.size(), "marker"),
                  comparison.methods.size() > 1 ? "were" : "was", count_subjects(data));
  if (!comparison.base.empty() && comparison.sets.empty() && comparison.level) {
    const MethodResult& method = comparison.methods[comparison.reference];
    const int decimals = decimals_for(target.measure);
    const std::optional<double> p = comparison.nested_tests.front().p;
    return fmt::format(
        "{} Under \"{}\", the held-out {} is {} with {} alone and {} with the other markers. The gain is "
        "{}{}.",
        opening, method.name, in_words(target), fixed(method.on_base[m].estimate, decimals),
        list_of(comparison.base, 5), fixed(method.pooled[m].estimate, decimals),
        in_words(method.added[m], comparison.level, decimals),
        p ? "; the test of added value has p " + p_value(p) : "");
  }
  if (comparison.methods.size() == 1 && comparison.level)
    return opening + " " +
           held_out_finding(comparison, fixed(winner.training[m], decimals_for(target.measure)));
  if (!comparison.level) return opening + " " + comparison.verdict;
  std::vector<std::string> better;
  for (const MethodResult& method : comparison.methods) {
    if (method.p_holm.value_or(1) < 1 - *comparison.level && method.difference[m].estimate > 0)
      better.push_back(method.name);
  }
  const std::string& reference = comparison.methods[comparison.reference].name;

  return fmt::format(
      "{} \"{}\" came top: allowing for having picked it, its {} on new subjects is put at {}. {}", opening,
      winner.name, in_words(target),
      in_words(comparison.winner_corrected, comparison.level, decimals_for(target.measure)),
      !comparison.beats_chance
          ? "No method was detectably better than chance."
          : fmt::format(
                "{}{} detectably better than \"{}\".",
                !comparison.combining ? "Among the methods, "
                : comparison.combining->is_earned()
                    ? "A panel beat the best single marker, and among the methods "
                    : "A panel was not detectably better than the best single marker, and among the methods ",
                better.empty() ? "none was" : list_of(better) + (better.size() > 1 ? " were" : " was"),
                reference));
}

}  // namespace

Page page_on(const PanelFit& fit, const FitValidation& validation, const std::optional<MarkerPlane>& plane,
             const Dataset& data, const FitOptions& options) {
  const Model& model = fit.model;
  const Target& target = model.target;
  const Sample& sample = data.sample;
  const Recipe recipe = make_recipe(model.method, target, options, sample.marker_count());
  const std::string training =
      fixed(fit.training[target.place_of(target.measure)], decimals_for(target.measure));
  Page page{
      fmt::format("A panel for {} = {}", data.summary.outcome, data.summary.case_label),
      fmt::format(
          "A panel of {}{} was fitted to {}. ", count_of(model.terms.size(), "marker"),
          model.terms.empty() || model.terms.size() > 5 ? "" : fmt::format(" ({})", list_of(model.markers())),
          count_subjects(data.summary))};
  std::vector<std::string> methods{
      method_for_rows(data, options.impute_median), method_for_target(target),
      method_for(recipe, sample.marker_count()), method_for(options.panel),
      method_for(recipe.cutoff, recipe.cutoff.assure
                                    ? fmt::format("{}s kept out of the fit", recipe.cutoff.class_name())
                                    : "the training rows")};
  const std::optional<Comparison>& check = validation.comparison;
  if (!check) {
    page.finding += fmt::format(
        "Its training {} is {}, which is optimistic. It could not be cross-validated, so nothing here says "
        "how it would do on new subjects.",
        in_words(target), training);
    methods.push_back(fmt::format("There was no cross-validation: {}.", validation.reason));
    add_training_curve(page, "the panel", model, sample, target);
  } else {
    page.finding += held_out_finding(*check, training);
    methods.push_back(method_for(*check, {}, sample));
    add_method_curves(page.charts, "roc", *check, check->methods.front(), sample);
    page.sections.push_back({"What to expect of new subjects", held_out_blocks(*check)});
  }
  add_training_scores(page, "the panel", model, sample);
  Estimates coefficients{"", coefficients_of(fit)};
  for (std::size_t j = 0; j < fit.spreads.size(); ++j) coefficients.figures[j] = fit.spreads[j].coefficient;
  const std::vector<std::string> shown = add_coefficient_chart(
      page.charts, fit.markers, {coefficients},
      fit.spreads.empty() ? "" : fmt::format(" Bars are {} bootstrap intervals.", percent(fit.level)));
  if (check) add_size_chart(page.charts, *check);
  if (check && check->methods.front().risks)
    add_risk_charts(page.charts, check->methods.front().risks.value(), "the held-out risks", "", fit.level);
  if (plane) add_plane_charts(page.charts, *plane);
  methods.push_back(method_for(fit.coefficients, options.bootstrap));
  if (model.risk)
    methods.push_back(fmt::format(
        "The risk is a logistic regression of the outcome on held-out scores, moved to a prevalence of {:g}.",
        model.risk->prevalence.value()));

  add_results(page, report_on_training(fit, Format::table), data.summary);
  page.sections.back().heading = "The fit to all rows";
  add_formula(page, "This is the panel as it is stored.", model, data, true);
  add_subjects(page, data, shown);
  add_ending(page, methods, data);
  return page;
}

Page page_on(const Comparison& comparison, const std::optional<MarkerPlane>& plane, const Dataset& data,
             const CompareOptions& options) {
  const Sample& sample = data.sample;
  const Target& target = comparison.target;
  Page page{fmt::format("Ways to combine markers for {} = {}", data.summary.outcome, data.summary.case_label),
            finding_of(comparison, data.summary)};
  std::vector<std::string> methods{method_for_rows(data, options.impute_median), method_for_target(target)};
  std::vector<Estimates> coefficients;
  const Index markers = sample.marker_count();
  for (const MethodResult& method : comparison.methods) {
    if (method.set == comparison.methods.front().set)
      methods.push_back(method_for(make_recipe(method.method, target, options, markers), markers));
    if (!method.fit) continue;
    coefficients.push_back({method.name, coefficients_of(*method.fit), &method - comparison.methods.data()});
  }
  methods.insert(
      methods.end(),
      {method_for(options.panel), method_for(comparison.cutoff, "the training rows"),
       method_for(comparison, options.folds, sample), method_for(comparison.headline().breakdown)});

  add_contest_charts(page.charts, comparison, sample);
  add_method_curves(page.charts, "roc-top", comparison, comparison.methods[comparison.winner], sample);
  const std::vector<std::string> shown =
      add_coefficient_chart(page.charts, comparison.markers, coefficients, "");
  add_size_chart(page.charts, comparison);
  add_added_value_chart(page.charts, comparison);
  const MethodResult& headline = comparison.headline();
  if (headline.risks)
    add_risk_charts(page.charts, *headline.risks, "the held-out risks of " + headline.name, "",
                    comparison.level.value_or(default_level));
  add_breakdown_charts(page.charts, headline.breakdown, "Held-out results of " + headline.name,
                       headline.pooled[0], comparison.level.value_or(default_level));
  add_results(page, report_on(comparison, data.summary), data.summary);
  if (const MethodResult* best_formula = comparison.best_formula()) {
    const Model& model = best_formula->fit.value().model;
    add_training_scores(page, best_formula->name, model, sample);
    if (plane) add_plane_charts(page.charts, *plane);
    add_formula(page,
                fmt::format("This is \"{}\", the formula to use, fitted to all rows.", best_formula->name),
                model, data, true);
  }
  add_subjects(page, data, shown.empty() ? comparison.markers : shown);
  add_ending(page, methods, data);
  return page;
}

Page page_on(const Screen& screen, const LeadingPairs& pairs, const std::optional<MarkerPlane>& plane,
             const Dataset& data, const ScreenOptions& options) {
  const Target& target = screen.target;
  const std::size_t m = target.place_of(target.measure);
  const int decimals = decimals_for(target.measure);
  const ScreenedPanel& best = screen.panels.front();
  const PanelMethod& method = best.methods.front();
  const char* kind = screen.cross_validated ? "held-out" : "training";
  Page page{
      fmt::format("A screen of panels for {} = {}", data.summary.outcome, data.summary.case_label),
      fmt::format(
          "{} of {} {} screened on {}. The top one ({}) has a {} {} of {}, which is optimistic because it "
          "was picked for that. {}",
          count_of(screen.state.panels, "panel"), count_of(screen.size, "marker"),
          screen.state.panels == 1 ? "was" : "were", count_subjects(data.summary), list_of(best.markers),
          kind, in_words(target),
          fixed((screen.cross_validated ? method.pooled : method.training)[m], decimals),
          screen.selection.empty()
              ? "Nothing here says how it would do on new subjects."
              : fmt::format(
                    "Repeating the screen within cross-validation puts the figure for new subjects at {}.",
                    in_words(screen.selection[m], default_level, decimals)))};
  std::vector<std::string> methods{
      method_for_rows(data, options.impute_median), method_for_target(target),
      fmt::format(
          "Every subset of {} among {} markers was considered, and ranked by its {} value under \"{}\".",
          screen.size, data.sample.marker_count(), kind, screen.method_names[0])};
  for (const std::string& name : screen.method_names)
    methods.push_back(method_for(make_recipe(name, target, options, screen.size), screen.size));
  if (screen.folds > 0)
    methods.push_back(method_for_folds(screen.folds, screen.repeats, options.folds, data.sample));
  if (!screen.selection.empty())
    methods.emplace_back(
        "To allow for the choice of the top panel, the whole screen was repeated on each fold's training "
        "rows.");
  const Recipe recipe = make_recipe(screen.method_names[0], target, options, screen.size);
  methods.push_back(method_for(recipe.cutoff, "the training rows"));

  add_screen_charts(page.charts, screen, pairs, data.sample.names().size());
  add_training_curve(page, "the top panel", method.fit.model, data.sample, target);
  if (plane) add_plane_charts(page.charts, *plane);
  add_results(page, report_on(screen, data.summary), data.summary);
  add_formula(page, "This is the top panel, fitted to all rows.", method.fit.model, data, true);
  add_subjects(page, data, best.markers);
  add_ending(page, methods, data);
  return page;
}

}  // namespace rocsmith
