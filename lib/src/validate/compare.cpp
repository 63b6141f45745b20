#include "rocsmith/validate/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"
#include "search/panel.hpp"
#include "validate/entrants.hpp"
#include "validate/logistic_inference.hpp"
#include "validate/risk_fitting.hpp"
#include "validate/shards.hpp"
#include "validate/uncertainty.hpp"
#include "validate/verdict.hpp"

namespace rocsmith {
namespace {

void add_notes(Comparison& comparison, const Sample& sample) {
  for (const MethodResult& method : comparison.methods) {
    const CrossValidation& validation = method.validation;
    const bool separated = method.fit && method.fit->search.separation != Separation::none;
    if (separated || validation.separated > 0) {
      comparison.notes.push_back(fmt::format(
          "{}: separation in {} of {} folds{}. There the likelihood has no maximum, and a ridge-penalised "
          "fit by Newton's method stands in.",
          method.name, validation.separated, validation.fits, separated ? ", and on all rows" : ""));
    }
    if (validation.unconverged > 0) {
      comparison.notes.push_back(fmt::format("{}: the search did not converge in {} of {} folds.",
                                             method.name, validation.unconverged, validation.fits));
    }
  }
  const auto has_fit = std::ranges::find_if(
      comparison.methods, [](const MethodResult& method) { return method.fit.has_value(); });
  if (has_fit == comparison.methods.end()) return;
  for (const MethodResult& method : comparison.methods) {
    std::string note = method.fit ? note_on_floors(method.fit->model, sample) : "";
    if (note.empty()) continue;
    comparison.notes.push_back(std::move(note));
    break;
  }
  std::ranges::copy(notes_on_unused(has_fit->fit->search, sample.names()),
                    std::back_inserter(comparison.notes));
}

void add_intervals(Comparison& comparison, const Uncertainty& uncertainty) {
  // Whether to combine, which objective, and whether to bend are separate questions, each with its own
  // adjustment.
  std::map<std::pair<bool, bool>, std::vector<MethodResult*>> families;
  for (std::size_t k = 0; k < comparison.methods.size(); ++k) {
    MethodResult& method = comparison.methods[k];
    method.pooled = uncertainty.pooled(k);
    method.sensitivity = uncertainty.call_accuracy(k, true);
    method.specificity = uncertainty.call_accuracy(k, false);
    if (k == comparison.reference) continue;
    method.difference = uncertainty.difference(k, comparison.reference);
    families[{method.picks_one_marker, method.has_curves}].push_back(&method);
  }
  for (const auto& [kind, members] : families) {
    std::vector<std::optional<double>> p;
    for (const MethodResult* method : members)
      p.push_back(method->difference[comparison.target.place_of(comparison.target.measure)].p);
    p = adjusted_where_known(p, holm_adjusted);
    for (std::size_t k = 0; k < p.size(); ++k) members[k]->p_holm = p[k];
  }
  comparison.winner_corrected = uncertainty.corrected_winner(comparison.methods.size(), comparison.winner);
}

void add_estimates(Comparison& comparison, const Sample& sample) {
  for (MethodResult& method : comparison.methods) {
    method.pooled = point_estimates(method.validation.pooled(comparison.target, sample));
    method.sensitivity = {held_out_accuracy(sample, method.validation, true).first};
    method.specificity = {held_out_accuracy(sample, method.validation, false).first};
  }
  const MethodResult& reference = comparison.methods[comparison.reference];
  for (MethodResult& method : comparison.methods) {
    for (std::size_t m = 0; m < method.pooled.size() && &method != &reference; ++m) {
      method.difference.push_back({method.pooled[m].estimate.value() - reference.pooled[m].estimate.value()});
    }
  }
  const std::size_t m = comparison.target.place_of(comparison.target.measure);
  comparison.winner =
      std::ranges::max_element(comparison.methods, {},
                               [&](const MethodResult& method) { return method.pooled[m].estimate; }) -
      comparison.methods.begin();
  comparison.winner_corrected = Estimate::unknown("it needs intervals");
}

/// Records how far the seed moves each method's estimate, and says how many repeats would make that small.
std::size_t repeats_needed(Comparison& comparison, const Sample& sample) {
  constexpr double most_repeats = 30;
  constexpr double negligible = 0.002;
  const Target& target = comparison.target;
  double times = 1;
  for (MethodResult& method : comparison.methods) {
    const SeedNoise noise(sample, method.validation, target);
    method.seed_sd = noise.sd;
    const double se =
        noise.standard_error * std::sqrt(refitting_factor(method.validation.halves, is_area(target.measure)));
    times = std::max(
        times,
        std::pow(noise.sd / std::max(se / 5, negligible * greatest_value(target.measure, target.range)), 2));
  }
  // At most doubled, since the first estimates of the noise are rough.
  return static_cast<std::size_t>(std::min(
      most_repeats, std::ceil(std::min(times, 2.0) * static_cast<double>(comparison.plan.repeats.size()))));
}

void add_companions(Comparison& comparison, const Sample& sample, const Entrants& entrants,
                    const std::vector<CrossValidation*>& validations,
                    const std::optional<Uncertainty>& uncertainty) {
  const auto pooled = [&](std::size_t place) {
    return uncertainty ? uncertainty->pooled(place)
                       : point_estimates(validations[place]->pooled(comparison.target, sample));
  };
  for (const auto [method, place] : entrants.smaller)
    comparison.methods[method].by_size.push_back(
        {entrants.recipes[place].panel.max_markers.value(), pooled(place)});
  for (std::size_t k = 0; k < comparison.methods.size(); ++k) {
    const Recipe& recipe = entrants.recipes[k];
    if (!recipe.panel.max_markers || recipe.picks_one_marker()) continue;
    const Index markers = recipe.only.empty() ? sample.marker_count() : std::ssize(recipe.only);
    comparison.methods[k].by_size.push_back(
        {static_cast<int>(std::min<Index>(*recipe.panel.max_markers, markers)),
         comparison.methods[k].pooled});
  }
  for (const auto [k, place] : entrants.on_base) {
    MethodResult& method = comparison.methods[k];
    method.on_base = pooled(place);
    if (uncertainty) method.added = uncertainty->difference(k, place);
    for (std::size_t m = 0; !uncertainty && m < method.pooled.size(); ++m)
      method.added.push_back({method.pooled[m].estimate.value() - method.on_base[m].estimate.value()});
  }
}

/// In whom each method works, and whether the markers add to the base.
void add_context(Comparison& comparison, const Sample& sample, const CompareOptions& options,
                 const Entrants& entrants, const Execution& execution) {
  const double level = confidence_level(options.level);
  for (MethodResult& method : comparison.methods) {
    if (options.columns.empty()) break;
    method.breakdown = break_down(sample, results_of(method.validation), options.columns,
                                  comparison.target.range, level, options.seed, execution);
    if (!options.intervals)
      method.breakdown.for_each_estimate([](Estimate& figure) { figure = {figure.estimate}; });
  }
  if (options.columns.site) comparison.site_effects = site_effects(sample, *options.columns.site, level);
  comparison.base = gather(sample.names(), entrants.base);
  comparison.sets = options.sets;
  if (entrants.base.empty()) return;
  const PreprocessOptions preprocess{transform_named(options.transform.value_or("none")),
                                     options.impute_median};
  comparison.nested_tests.push_back(test_added_markers(sample, entrants.base, preprocess, execution));
  for (const MarkerSet& set : options.sets) {
    const std::vector<Index>& only =
        entrants
            .recipes[std::ranges::find(comparison.methods, set.name, &MethodResult::set) -
                     comparison.methods.begin()]
            .only;
    std::vector<Index> base;
    for (const Index j : entrants.base) base.push_back(std::ranges::find(only, j) - only.begin());
    comparison.nested_tests.push_back(
        test_added_markers(sample.with_markers(only), base, preprocess, execution));
  }
}

void add_risks_and_zones(Comparison& comparison, const Sample& sample, const std::vector<Recipe>& recipes,
                         const Execution& execution) {
  const double level = comparison.level.value_or(default_level);
  const std::optional<Population>& population = comparison.population;
  if (!population && !comparison.cutoff.rule_out) return;
  std::vector<std::string> failures(comparison.methods.size());
  execution.for_each("checking the risks", failures.size(), [&](std::size_t k) {
    MethodResult& method = comparison.methods[k];
    const TestResults results = results_of(method.validation);
    if (comparison.cutoff.rule_out) method.zones = zones_of(sample, results, population, level);
    for (Zone& zone : method.zones) {
      if (!comparison.level) zone.for_each_estimate([](Estimate& figure) { figure = {figure.estimate}; });
    }
    if (!population) return;
    try {
      method.log_odds =
          held_out_log_odds(sample, recipes[k], comparison.plan, *population, execution.quiet());
    } catch (const InputError& error) {
      failures[k] = error.what();
      return;
    }
    method.risks =
        check_risks(sample, method.log_odds, *population, level, results.area_factor, execution.quiet());
    if (!comparison.level) method.risks->withhold_inference("");
  });
  if (const std::string& why = *std::ranges::max_element(failures); !why.empty())
    comparison.notes.push_back(fmt::format("The risks could not be checked in the folds: {}.", why));
}

void check(const CompareOptions& options) {
  if (!options.columns.covariates.empty())
    throw InputError("a comparison cannot be adjusted for covariates: give them as its base");
  if (options.level && !options.intervals) throw InputError("--level has no effect with --no-intervals");

  if (!options.permutations && (options.shards != 1 || !options.merge.empty()))
    throw InputError("--shard and --merge have no effect on a comparison without --permutations");
  check_shard(options.shard, options.shards);
  if (options.permutations && (*options.permutations < 19 || *options.permutations > 1'000'000)) {
    throw InputError(
        fmt::format("--permutations must be from 19 to 1000000, but it is {}", *options.permutations));
  }
}

}  // namespace

Comparison compare(const Sample& sample, const CompareOptions& options, const Execution& execution) {
  check(options);
  Comparison comparison;
  Entrants entrants(sample, options, comparison);
  std::vector<Recipe>& recipes = entrants.recipes;
  const std::size_t methods = comparison.methods.size();
  const Target& target = comparison.target;
  FoldPlan& plan = comparison.plan = plan_folds(sample, options.folds, options.seed);
  const Clusters clusters(sample);
  const bool chooses_repeats = !options.folds.repeats && sample.labels(RowRole::fold).empty();
  if (chooses_repeats) add_repeat(plan, clusters, options.seed);
  comparison.cutoff = recipes.front().cutoff;
  comparison.markers = sample.names();
  comparison.seed = options.seed;
  comparison.permutations = options.permutations.value_or(0);
  if (options.intervals) comparison.level = confidence_level(options.level);
  require_variation(sample);

  std::vector<CrossValidation> companions(recipes.size() - methods);
  std::vector<CrossValidation*> validations;
  for (MethodResult& method : comparison.methods) validations.push_back(&method.validation);
  for (CrossValidation& validation : companions) validations.push_back(&validation);
  ProgressCounter progress(
      execution, "cross-validating",
      recipes.size() * (plan.count * plan.repeats.size() + 2 * plan.halves.size()) + methods);
  const Execution quiet = execution.quiet();
  const auto go_on = [&](std::size_t k, ProgressCounter& counter) {
    *validations[k] =
        cross_validate(sample, recipes[k], plan, quiet, std::move(*validations[k]), [&] { counter.tick(); });
  };
  // The fits to all rows come first, so that an error in the data is theirs to report.
  quiet.for_each(methods + recipes.size(), [&](std::size_t task) {
    if (task >= methods) {
      const std::size_t k = task - methods;
      go_on(k, progress);
      if (!options.intervals && !chooses_repeats) return;
      Recipe plain = recipes[k];
      plain.cutoff.forgo_assurance();
      validations[k]->halves = fit_halves(sample, plan, quiet, [&](std::size_t halving, int fold) {
        progress.tick();
        return train(sample, plan.halves[halving], fold, plain, quiet);
      });
      return;
    }
    Trained trained = train(sample, {}, 0, recipes[task], quiet);
    MethodResult& method = comparison.methods[task];

    method.picks_one_marker = recipes[task].picks_one_marker();
    method.transform = recipes[task].describe_transform();
    method.has_curves = recipes[task].has_limits() && recipes[task].preprocess.transform == Transform::curve;
    method.training = target.all_of(by_class(sample, trained.scores));
    method.fit = std::move(trained.fit);
    progress.tick();
  });

  while (plan.repeats.size() > 1) {
    const std::size_t done = plan.repeats.size();
    const std::size_t needed = repeats_needed(comparison, sample);
    if (!chooses_repeats || needed <= done) break;
    while (plan.repeats.size() < needed) add_repeat(plan, clusters, options.seed);
    ProgressCounter more(execution, "repeating the folds", recipes.size() * plan.count * (needed - done));
    quiet.for_each(recipes.size(), [&](std::size_t k) { go_on(k, more); });
  }

  add_estimates(comparison, sample);
  std::optional<Uncertainty> uncertainty;
  if (comparison.level) {
    uncertainty.emplace(sample, std::vector<const CrossValidation*>(validations.begin(), validations.end()),
                        target, *comparison.level, options.seed, execution);
    add_intervals(comparison, *uncertainty);
  }

  add_companions(comparison, sample, entrants, validations, uncertainty);
  add_context(comparison, sample, options, entrants, execution);
  comparison.population = population_of(options.cutoff.prevalence, options.cutoff.is_cohort);
  add_risks_and_zones(comparison, sample, recipes, execution);
  recipes.resize(methods);
  if (comparison.permutations > 0) test_by_permutation(sample, recipes, options, comparison, execution);
  add_verdict(comparison, clusters, uncertainty);
  std::ranges::move(notes_on_reach(recipes, options.search, sample.marker_count()),
                    std::back_inserter(comparison.notes));
  add_notes(comparison, sample);
  return comparison;
}

}  // namespace rocsmith
