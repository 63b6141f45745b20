#include "rocsmith/validate/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/registry.hpp"
#include "roc/intervals.hpp"
#include "search/panel.hpp"
#include "validate/shards.hpp"
#include "validate/uncertainty.hpp"

namespace rocsmith {
namespace {

constexpr int most_smaller_sizes = 10;
constexpr const char* usual_reference = "logistic";

std::vector<std::string> default_methods(Measure measure, const MethodOptions& options) {
  std::vector<std::string> methods{"best-marker", usual_reference, std::string(name_of(measure))};
  const auto smooth = std::ranges::find_if(*options.objectives, [&](const ObjectiveEntry& entry) {
    return entry.smooth && entry.measure == measure;
  });
  if (smooth != options.objectives->end()) methods.push_back(smooth->name);
  methods.emplace_back("auto");
  if (lower_case(options.transform.value_or("")) != "curve") methods.emplace_back("curves");
  return methods;
}

std::size_t reference_among(const std::vector<Recipe>& recipes, const std::optional<std::string>& name) {
  if (name && recipes.size() < 2) throw InputError("--reference has no effect with one method");
  if (name) return &find_entry(recipes, *name, "reference (it must be one of the methods)") - recipes.data();
  const auto logistic = std::ranges::find(recipes, usual_reference, &Recipe::name);
  return logistic != recipes.end() ? logistic - recipes.begin() : 0;
}

/// Under --max-markers, each method again at the smaller sizes. Returns the method that each belongs to.
std::vector<std::size_t> add_smaller_panels(std::vector<Recipe>& recipes, CompareOptions options,
                                            Index markers) {
  std::vector<std::size_t> owners;
  const int largest = static_cast<int>(std::min<Index>(markers, options.panel.max_markers.value_or(0)));
  const int smallest = std::max(1, static_cast<int>(options.panel.keep.size()));
  for (std::size_t k = 0, methods = recipes.size(); k < methods; ++k) {
    for (int size = smallest;
         size < std::min(largest, smallest + most_smaller_sizes) && !recipes[k].picks_one_marker(); ++size) {
      options.panel.max_markers = size;
      recipes.push_back(make_recipe(recipes[k].name, recipes[k].target, options, markers));
      owners.push_back(k);
    }
  }
  return owners;
}

bool beats_chance(const Comparison& comparison, const Clusters& clusters) {
  if (comparison.permutation_p)
    return *comparison.permutation_p <= 1 - comparison.level.value_or(default_level);
  const auto window = window_of(comparison.target.measure, comparison.target.range);
  return comparison.winner_corrected.lower >
         (window ? chance_value(*window, window->mirrored ? clusters.with_cases() : clusters.with_controls())
                 : 0);
}

std::string verdict_on(const Comparison& comparison) {
  const Target& target = comparison.target;
  const std::string measure = describe(target.measure, target.range);
  const MethodResult& winner = comparison.methods[comparison.winner];
  if (!comparison.level)
    return fmt::format("Without intervals there is no verdict. The highest {} is {}'s, which may be luck.",
                       measure, winner.name);

  const double alpha = 1 - *comparison.level;
  std::vector<std::string> sentences;
  if (!comparison.beats_chance)
    sentences.push_back(fmt::format("No method is detectably better than chance on {}.", measure));
  std::vector<std::string> better;
  std::vector<std::string> worse;
  std::vector<std::string> level;
  for (const MethodResult& method : comparison.methods) {
    if (method.difference.empty()) continue;
    const bool detected = method.p_holm.value_or(1) < alpha;
    (!detected                                                         ? level
     : method.difference[target.place_of(target.measure)].estimate > 0 ? better
                                                                       : worse)
        .push_back(method.name);
  }
  const std::string& reference = comparison.methods[comparison.reference].name;
  if (!better.empty())
    sentences.push_back(fmt::format("Better than {} on {}: {}.", reference, measure, list_of(better)));
  if (!worse.empty())
    sentences.push_back(fmt::format("Worse than {} on {}: {}.", reference, measure, list_of(worse)));
  if (!level.empty()) {
    sentences.push_back(fmt::format("There is no detectable difference in {} between {} and {}{}.", measure,
                                    reference, level.size() > 1 ? "any of " : "", list_of(level)));
  }
  if (level.size() + better.size() + worse.size() > 1)
    sentences.emplace_back("That allows for the number of comparisons.");
  if (const auto& bending = comparison.bending; bending && comparison.beats_chance) {
    sentences.push_back(fmt::format(
        bending->is_earned
            ? fmt::runtime("Curves earn their place: use {0}, which does detectably better than {1}.")
            : fmt::runtime("Curves gain nothing detectable over {1}, so prefer that straight formula."),
        comparison.methods[bending->curved].name, comparison.methods[bending->straight].name));
  }
  if (sentences.empty())
    sentences.push_back(fmt::format("On {}, {} is better than chance.", measure, winner.name));
  return fmt::format("{}", fmt::join(sentences, " "));
}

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
  std::vector<std::optional<double>> p;
  for (std::size_t k = 0; k < comparison.methods.size(); ++k) {
    MethodResult& method = comparison.methods[k];
    method.pooled = uncertainty.pooled(k);
    method.sensitivity = uncertainty.call_accuracy(k, true);
    method.specificity = uncertainty.call_accuracy(k, false);
    if (k == comparison.reference) continue;
    method.difference = uncertainty.difference(k, comparison.reference);
    p.push_back(method.difference[comparison.target.place_of(comparison.target.measure)].p);
  }
  p = adjusted_where_known(p, holm_adjusted);
  for (std::size_t k = 0; k < p.size(); ++k)
    comparison.methods[k < comparison.reference ? k : k + 1].p_holm = p[k];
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

std::optional<std::size_t> top_formula(const Comparison& comparison, bool with_curves) {
  const std::size_t m = comparison.target.place_of(comparison.target.measure);
  std::optional<std::size_t> top;
  for (std::size_t k = 0; k < comparison.methods.size(); ++k) {
    const MethodResult& method = comparison.methods[k];
    if (method.fit && method.has_curves == with_curves &&
        (!top || method.pooled[m].estimate > comparison.methods[*top].pooled[m].estimate))
      top = k;
  }
  return top;
}

void judge_bending(Comparison& comparison, const std::optional<Uncertainty>& uncertainty) {
  const auto curved = top_formula(comparison, true);
  const auto straight = top_formula(comparison, false);
  if (!curved || !straight) return;
  const std::size_t m = comparison.target.place_of(comparison.target.measure);
  const Estimate gain = uncertainty ? uncertainty->difference(*curved, *straight)[m]
                                    : Estimate{comparison.methods[*curved].pooled[m].estimate.value() -
                                               comparison.methods[*straight].pooled[m].estimate.value()};
  comparison.bending = {*curved, *straight, gain, gain.lower > 0};
}

void check(const CompareOptions& options) {
  if (options.level && !options.intervals) throw InputError("--level has no effect with --no-intervals");
  if (options.cutoff.prevalence && !options.cutoff.weighs_costs()) {
    throw InputError("--prevalence has no effect on a comparison unless the --cutoff rule is cost");
  }
  if (!options.permutations && (options.shards != 1 || !options.merge.empty()))
    throw InputError("--shard and --merge have no effect on a comparison without --permutations");
  check_shard(options.shard, options.shards);
  if (options.permutations && (*options.permutations < 19 || *options.permutations > 1'000'000)) {
    throw InputError(
        fmt::format("--permutations must be from 19 to 1000000, but it is {}", *options.permutations));
  }
}

}  // namespace

const MethodResult* Comparison::best_formula() const {
  if (bending) return &methods[bending->is_earned ? bending->curved : bending->straight];
  const auto top = top_formula(*this, false) ? top_formula(*this, false) : top_formula(*this, true);
  return top ? &methods[*top] : nullptr;
}

Comparison compare(const Sample& sample, const CompareOptions& options, const Execution& execution) {
  check(options);
  Comparison comparison;
  const Target& target = comparison.target = target_for(options.method_names, options, false);
  const std::vector<std::string> names =
      options.method_names.empty() ? default_methods(target.measure, options) : options.method_names;
  std::vector<Recipe> recipes = make_recipes(names, target, options, sample.marker_count());
  comparison.reference = reference_among(recipes, options.reference);
  const std::vector<std::size_t> owners = add_smaller_panels(recipes, options, sample.marker_count());
  comparison.plan = plan_folds(sample, options.folds, options.seed);
  comparison.cutoff = recipes.front().cutoff;
  comparison.markers = sample.names();
  comparison.seed = options.seed;
  comparison.permutations = options.permutations.value_or(0);
  if (options.intervals) comparison.level = confidence_level(options.level);
  require_variation(sample);

  comparison.methods.resize(names.size());
  std::vector<CrossValidation> smaller(owners.size());
  std::vector<CrossValidation*> validations;
  for (MethodResult& method : comparison.methods) validations.push_back(&method.validation);
  for (CrossValidation& validation : smaller) validations.push_back(&validation);
  ProgressCounter progress(
      execution, "cross-validating",
      recipes.size() * comparison.plan.count * comparison.plan.repeats.size() + names.size());
  const Execution quiet = execution.quiet();
  // The fits to all rows come first, so that an error in the data is theirs to report.
  quiet.for_each(names.size() + recipes.size(), [&](std::size_t task) {
    if (task >= names.size()) {
      const std::size_t k = task - names.size();
      *validations[k] = cross_validate(sample, recipes[k], comparison.plan, quiet, options.intervals,
                                       [&] { progress.tick(); });
      return;
    }
    Trained trained = train(sample, {}, 0, recipes[task], quiet);
    MethodResult& method = comparison.methods[task];
    method.name = recipes[task].name;
    method.picks_one_marker = recipes[task].picks_one_marker();
    method.transform = recipes[task].describe_transform();
    method.has_curves = recipes[task].has_limits() && recipes[task].preprocess.transform == Transform::curve;
    method.training = target.all_of(by_class(sample, trained.scores));
    method.fit = std::move(trained.fit);
    progress.tick();
  });

  add_estimates(comparison, sample);
  std::optional<Uncertainty> uncertainty;
  if (comparison.level) {
    uncertainty.emplace(sample, std::vector<const CrossValidation*>(validations.begin(), validations.end()),
                        target, *comparison.level, options.seed, execution);
    add_intervals(comparison, *uncertainty);
  }
  judge_bending(comparison, uncertainty);
  for (std::size_t k = 0; k < owners.size(); ++k) {
    comparison.methods[owners[k]].by_size.push_back(
        {recipes[names.size() + k].panel.max_markers.value(),
         uncertainty ? uncertainty->pooled(names.size() + k)
                     : point_estimates(smaller[k].pooled(target, sample))});
  }
  for (MethodResult& method : comparison.methods) {
    if (!options.panel.max_markers || method.picks_one_marker) continue;
    method.by_size.push_back(
        {static_cast<int>(std::min<Index>(*options.panel.max_markers, sample.marker_count())),
         method.pooled});
  }
  recipes.resize(names.size());
  if (comparison.permutations > 0) test_by_permutation(sample, recipes, options, comparison, execution);
  comparison.beats_chance = beats_chance(comparison, Clusters(sample));
  comparison.verdict = verdict_on(comparison);
  std::ranges::move(notes_on_reach(recipes, options.search, sample.marker_count()),
                    std::back_inserter(comparison.notes));
  add_notes(comparison, sample);
  return comparison;
}

}  // namespace rocsmith
