#include "rocsmith/repeated/repeated_auc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/registry.hpp"
#include "repeated/intervals.hpp"
#include "repeated/jackknife.hpp"
#include "roc/intervals.hpp"

namespace rocsmith {
namespace repeated {
namespace {

constexpr std::size_t fewest_subjects = 3;
constexpr std::size_t few_progressors = 10;
constexpr std::size_t jackknife_groups = 200;
/// Clusters times rows: about a second's work.
constexpr double most_exact_work = 5e7;
constexpr double drift_level = 0.05;

void check_shape(const RepeatedStudy& study) {
  if (study.series.size() != (study.design == RepeatedDesign::single ? 1U : 2U))
    throw InputError(
        fmt::format("the {} design cannot have {} series", name_of(study.design), study.series.size()));
  const auto& first = study.series.front().histories;
  const auto& second = study.series.back().histories;
  if (first.size() != second.size()) throw InputError("each series needs one history for each cluster");
  for (std::size_t cluster = 0; cluster < first.size(); ++cluster) {
    if (first[cluster].empty() && second[cluster].empty())
      throw InputError(fmt::format("cluster {} has no visits", cluster + 1));
    if (study.design == RepeatedDesign::paired &&
        (first[cluster].progression_free.size() != second[cluster].progression_free.size() ||
         first[cluster].at_progression.has_value() != second[cluster].at_progression.has_value())) {
      throw InputError(fmt::format("cluster {} has its two markers at different visits", cluster + 1));
    }
  }
}

SeriesCounts count_subjects(const MarkerSeries& series) {
  SeriesCounts counts{series.name};
  for (const MarkerHistory& history : series.histories) {
    if (!as_vector(history.progression_free).allFinite() ||
        !std::isfinite(history.at_progression.value_or(0)))
      throw InputError(fmt::format("subject {} has a value of {} that is not finite",
                                   in_quotes(history.subject), series.name));
    counts.subjects += history.empty() ? 0 : 1;
    counts.progressors += history.at_progression ? 1 : 0;
    counts.subjects_with_free_visits += history.progression_free.empty() ? 0 : 1;
    counts.free_visits += history.progression_free.size();
  }
  if (std::min(counts.progressors, counts.subjects_with_free_visits) < fewest_subjects) {
    throw InputError(
        fmt::format("{} has {} with a progression visit and {} with a progression-free visit. At least {} of "
                    "each are needed.",
                    series.name, count_of(counts.progressors, "subject"), counts.subjects_with_free_visits,
                    fewest_subjects));
  }
  return counts;
}

std::size_t count_refits(const RepeatedAuc& result, OptimalJackknife jackknife) {
  if (jackknife == OptimalJackknife::none) return 0;
  double rows = 0;
  for (const SeriesCounts& series : result.series)
    rows += static_cast<double>(series.free_visits + series.progressors);
  const bool exact = jackknife == OptimalJackknife::exact ||
                     (jackknife == OptimalJackknife::automatic &&
                      rows * static_cast<double>(result.clusters) <= most_exact_work);
  return exact ? result.clusters : std::min(result.clusters, jackknife_groups);
}

/// Turns estimates and their standard errors into figures.
class Inference {
 public:
  using StandardError = std::function<double(const Statistic&)>;

  /// A standard error from few groups is itself uncertain, which `most_df` allows for.
  Inference(const RepeatedAuc& result, double most_df) : result_(result) {
    for (const SeriesCounts& series : result.series)
      df_.push_back(static_cast<double>(series.progressors - 1));
    if (df_.size() == 2)
      df_.push_back(result.design == RepeatedDesign::paired ? df_[0] : welch_df(df_[0] + 1, df_[1] + 1));
    for (double& df : df_) {
      df = std::min(df, most_df);
      intervals_.emplace_back(df, result.level);
    }
  }

  /// With `are_contrasts`, each figure is tested against 0 as the last one is.
  [[nodiscard]] std::vector<AreaEstimate> figures(const SeriesAreas& estimates, double Areas::*area,
                                                  const StandardError& se_of,
                                                  bool are_contrasts = false) const {
    const double width = area == &Areas::full ? 1 : result_.window.to - result_.window.from;
    std::vector<AreaEstimate> figures;
    for (std::size_t place = 0; place < df_.size(); ++place) {
      const Statistic statistic{place, area};
      const double estimate = statistic.of(estimates);
      const std::size_t rule = are_contrasts ? df_.size() - 1 : place;
      Estimate& figure = figures.emplace_back(AreaEstimate{{estimate}, df_[rule]}).figure;
      if (result_.refits == 0) continue;
      figure = are_contrasts || place == difference_place
                   ? intervals_[rule].difference(estimate, se_of(statistic), width)
                   : intervals_[rule].area(estimate, se_of(statistic), width);
    }
    return figures;
  }

  void fill(SchemeResult& scheme, const SeriesAreas& estimates, const StandardError& se_of) const {
    scheme.full = figures(estimates, &Areas::full, se_of);
    scheme.partial = figures(estimates, &Areas::partial, se_of);
  }

 private:
  const RepeatedAuc& result_;
  std::vector<double> df_;
  std::vector<StudentIntervals> intervals_;
};

void describe_weights(SchemeResult& scheme, const Estimator& estimator, const PatternWeights& weights) {
  const std::array<double, 3> influence = influence_se(estimator, weights);
  for (std::size_t place = 0; place < scheme.full.size(); ++place)
    scheme.full[place].se_influence = influence.at(place);
  for (std::size_t s = 0; s < estimator.series().size(); ++s) {
    std::vector<double>& of_cluster = scheme.weights.emplace_back(estimator.clusters());
    double& on_progressors = scheme.weight_on_progressors.emplace_back();
    for (std::size_t cluster = 0; cluster < estimator.clusters(); ++cluster) {
      const double weight = estimator.weight(weights, s, cluster);
      of_cluster[estimator.place_in_study(cluster)] = weight;
      if (estimator.series()[s].progresses(cluster)) on_progressors += weight;
    }
  }
}

void compare_schemes(RepeatedAuc& result, const OptimalFit& fit, const ByScheme<PatternWeights>& weights) {
  const WeightVariance variance(fit.components, fit.patterns);
  const double least = variance.at(weights[WeightScheme::optimal]);
  const double optimal_se = result.schemes[WeightScheme::optimal].full.back().figure.se.value_or(0);
  for (const WeightScheme name : weight_schemes) {
    SchemeResult& scheme = result.schemes[name];
    const double modelled = variance.at(weights[name]);
    if (modelled > 0) scheme.se_model = std::sqrt(modelled);
    if (least > negligible * negligible) scheme.model_efficiency_of_optimal = modelled / least;
    if (optimal_se > negligible)
      scheme.efficiency_of_optimal = std::pow(scheme.full.back().figure.se.value_or(0) / optimal_se, 2);
  }
}

void withhold_tests(RepeatedAuc& result) {
  if (result.series.size() < 2) return;
  for (SchemeResult& scheme : result.schemes.items) {
    for (Estimate* figure : {&scheme.full.back().figure, &scheme.partial.back().figure}) {
      *figure = {
          .estimate = figure->estimate,
          .reason =
              "no interval or test: the model was fitted to these rows. Use new subjects, or `compare`"};
    }
  }
}

void add_notes(RepeatedAuc& result) {
  const std::size_t fewest = std::ranges::min(result.series, {}, &SeriesCounts::progressors).progressors;
  if (fewest < few_progressors) {
    result.notes.push_back(
        fmt::format("Only {} subjects progress{}, so the estimates are rough and the intervals wide.", fewest,
                    result.design == RepeatedDesign::matched ? " in one group" : ""));
  }
  for (std::size_t s = 0; s < result.series.size(); ++s) {
    if (result.schemes[WeightScheme::visit].full[s].figure.estimate >= 0.5) continue;
    result.notes.push_back(
        fmt::format("The area of {} is below 0.5. If low values were expected to point to "
                    "progression, say so with --lower.",
                    result.series[s].name));
  }
  if (!result.optimal_found) {
    result.notes.emplace_back(
        "No weights are optimal, because the progression-free visits do not differ in how they rank against "
        "the "
        "progression values. `optimal` repeats the `subject` weights.");
  }
  if (result.refits > 0 && result.refits < result.clusters) {
    result.notes.push_back(
        fmt::format("The standard errors of `optimal` and of the drift come from a jackknife over {} random "
                    "groups, and so vary "
                    "a little with --seed. --jackknife exact is slower, and does not.",
                    result.refits));
  }
  if (result.drift_found) {
    result.notes.emplace_back(
        "The drift check failed: on these data `optimal` estimates a different area from `visit` and "
        "`subject`. "
        "Do not report it as a more precise version of theirs.");
  }
}

RepeatedAuc analyse(const RepeatedStudy& study, const RepeatedOptions& options, const Execution& execution) {
  const OperatingRange range = resolve_target({"pauc", options.fpf, options.fpf_from, {}, {}}).range;
  check_shape(study);
  RepeatedAuc result;
  result.design = study.design;
  result.window = {range.fpf_from, range.fpf};
  result.level = confidence_level(options.level);
  result.clusters = study.series.front().histories.size();
  for (const MarkerSeries& series : study.series) result.series.push_back(count_subjects(series));
  result.refits = count_refits(result, options.jackknife);

  const Estimator estimator(study);
  const OptimalFit fit = estimator.fit(result.window);
  result.components = fit.components;
  result.optimal_found = fit.found;
  ByScheme<PatternWeights> weights;
  weights[WeightScheme::optimal] = fit.weights;
  ByScheme<Replicates> replicates;
  const Inference exact(result, HUGE_VAL);
  for (const WeightScheme scheme : {WeightScheme::visit, WeightScheme::subject}) {
    weights[scheme] = plain_weights(fit.patterns, scheme);
    SeriesAreas estimates;
    for (std::size_t s = 0; s < study.series.size(); ++s)
      estimates[s] = estimator.curve(s, weights[scheme]).areas(result.window);
    if (result.refits > 0)
      replicates[scheme] = without_each_cluster(estimator, weights[scheme], result.window);
    exact.fill(result.schemes[scheme], estimates,
               [&](const Statistic& statistic) { return jackknife_se(replicates[scheme], statistic); });
  }

  Refits refits;
  if (result.refits > 0)
    refits = without_each_part(estimator, result.refits, result.window,
                               RandomStream(options.seed).fork("jackknife"), execution);
  const bool grouped = result.refits > 0 && result.refits < result.clusters;
  const Inference refitted(result, grouped ? static_cast<double>(result.refits - 1) : HUGE_VAL);
  refitted.fill(result.schemes[WeightScheme::optimal], fit.optimal_areas, [&](const Statistic& statistic) {
    const double se = jackknife_se(refits.optimal, statistic);
    // The luck of the grouping moves both schemes alike, and for `subject` the exact answer is known.
    const double yardstick = grouped ? jackknife_se(refits.subject, statistic) : 0;
    return yardstick > negligible
               ? se * jackknife_se(replicates[WeightScheme::subject], statistic) / yardstick
               : se;
  });
  result.drift = refitted.figures(
      drift_of(fit), &Areas::full,
      [&](const Statistic& statistic) { return jackknife_se(refits.drift, statistic); }, true);
  result.drift_found = std::ranges::any_of(
      result.drift, [](const AreaEstimate& each) { return each.figure.p.value_or(1) < drift_level; });

  for (const WeightScheme scheme : weight_schemes)
    describe_weights(result.schemes[scheme], estimator, weights[scheme]);
  compare_schemes(result, fit, weights);
  if (options.fitted_to_these_rows) withhold_tests(result);
  add_notes(result);
  return result;
}

}  // namespace
}  // namespace repeated

OptimalJackknife optimal_jackknife_named(std::string_view name) {
  struct Entry {
    std::string_view name;
    OptimalJackknife jackknife;
  };
  static constexpr std::array<Entry, 3> entries{{{"auto", OptimalJackknife::automatic},
                                                 {"exact", OptimalJackknife::exact},
                                                 {"grouped", OptimalJackknife::grouped}}};
  return find_entry(entries, name, "jackknife").jackknife;
}

RepeatedAuc repeated_auc(const RepeatedStudy& study, const RepeatedOptions& options,
                         const Execution& execution) {
  return repeated::analyse(study, options, execution);
}

RocCurve weighted_curve(const MarkerSeries& series, Values weights) {
  std::vector<double> cases;
  std::vector<double> controls;
  std::vector<double> control_weights;
  for (std::size_t cluster = 0; cluster < series.histories.size(); ++cluster) {
    const MarkerHistory& history = series.histories[cluster];
    if (history.at_progression) cases.push_back(*history.at_progression);
    for (const double value : history.progression_free) {
      controls.push_back(value);
      control_weights.push_back(weights[cluster] / static_cast<double>(history.progression_free.size()));
    }
  }
  return RocCurve({{cases}, {controls, control_weights}});
}

}  // namespace rocsmith
