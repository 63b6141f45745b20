#include "rocsmith/validate/compare.hpp"

#include <fmt/format.h>

#include <mutex>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

std::vector<Index> used_markers(const Solution& solution) {
  std::vector<Index> markers;
  for (Index j = 0; j < solution.weights.size(); ++j) {
    if (solution.weights[j] != 0) markers.push_back(j);
  }
  return markers;
}

Trained train_black_box(const Sample& sample, std::span<const Index> rows, std::span<const Index> others,
                        const Recipe& recipe, const Execution& execution) {
  if (recipe.cutoff.assures_any())
    throw InputError(fmt::format("--assure needs a formula, which '{}' does not have", recipe.name));
  const Sample whole =
      apply_rules(sample, learn_rules(sample.with_rows(rows), recipe.preprocess)).value_or(sample);
  const Sample training = whole.with_rows(rows);
  Trained result{std::nullopt, Vector::Zero(sample.rows()), 0,
                 used_markers(recipe.solve(recipe.design_of(training), execution))};
  if (recipe.cutoff.rule_out) result.low_threshold = 0;
  if (result.markers.empty()) return result;
  const BlackBoxScores scores = recipe.method->score(
      training.with_markers(result.markers), whole.markers()(others, std::span(result.markers)),
      RandomStream(recipe.seed).fork(recipe.method->name), execution);
  result.scores(rows) = scores.out_of_bag;
  result.scores(others) = scores.others;
  Model thresholds;
  choose_thresholds(thresholds, recipe.cutoff, by_class(training, scores.out_of_bag));
  result.threshold = thresholds.threshold;
  result.low_threshold = thresholds.low_threshold;
  return result;
}

/// Its markers are numbered as in the whole sample.
Trained train_on_some(const Sample& sample, const std::vector<int>& folds, int fold, Recipe recipe,
                      const Execution& execution) {
  const std::vector<Index> only = std::exchange(recipe.only, {});
  for (std::vector<std::string>* names : {&recipe.panel.keep, &recipe.panel.positive, &recipe.panel.negative})
    std::erase_if(*names, [&](const std::string& name) {
      return !std::ranges::binary_search(only, find_marker(sample.names(), name));
    });
  Trained trained = train(sample.with_markers(only), folds, fold, recipe, execution);
  trained.markers = gather(only, trained.markers);
  if (!trained.fit) return trained;
  Solution& search = trained.fit->search;
  const Vector weights = std::exchange(search.weights, Vector::Zero(sample.marker_count()));
  search.weights(std::span(only)) = weights;
  for (PathStep& step : search.path) step.marker = only[step.marker];
  for (UnusedMarker& unused : search.unused)
    unused = {only[unused.marker], unused.reason, unused.original < 0 ? -1 : only[unused.original]};
  return trained;
}

/// Why one fold's rows cannot give this measure; empty if they can.
std::string unresolved(const Scores& fold, Measure measure, const OperatingRange& range) {
  if (fold.cases.size() == 0 || fold.controls.size() == 0) return "a fold lacks cases or controls";
  const auto window = window_of(measure, range);
  if (!window || window->is_whole() || window->to == 0) return "";
  const double mass = (window->mirrored ? fold.cases : fold.controls).mass();
  if (with_slack(window->to * mass) >= 1) return "";
  return fmt::format("a fold has {}, too few to resolve {} of {:g}",
                     count_of(std::lround(mass), window->mirrored ? "case" : "control"),
                     window->mirrored ? "a missed fraction" : "an FPF", window->to);
}

std::vector<Estimate> fold_averages(const Sample& sample, const FoldPlan& plan,
                                    const std::vector<HeldOut>& repeats, const Target& target) {
  std::vector<Estimate> averages(target.shown.size(), Estimate{0.0});
  const auto count = static_cast<double>(plan.count * plan.repeats.size());
  for (std::size_t repeat = 0; repeat < repeats.size(); ++repeat) {
    for (int fold = 0; fold < plan.count; ++fold) {
      const std::vector<Index> rows = rows_in_fold(plan.repeats[repeat], fold, true);
      for (std::size_t m = 0; m < averages.size(); ++m) {
        if (!averages[m].estimate) continue;
        const bool youden = target.shown[m] == Measure::youden;
        const SomeScores some(
            by_class(sample, youden ? repeats[repeat].youden_calls : repeats[repeat].scores), rows);
        if (std::string why = unresolved(some.view(), target.shown[m], target.range); !why.empty()) {
          averages[m] = Estimate::unknown(std::move(why));
          continue;
        }
        const double value = measure_of(youden ? Measure::auc : target.shown[m], target.range, some.view());
        *averages[m].estimate += (youden ? 2 * value - 1 : value) / count;
      }
    }
  }
  return averages;
}

}  // namespace

Trained train(const Sample& sample, const std::vector<int>& folds, int fold, const Recipe& recipe,
              const Execution& execution) {
  if (!recipe.only.empty()) return train_on_some(sample, folds, fold, recipe, execution);
  std::vector<Index> rows = rows_in_fold(folds, fold, false);
  if (!recipe.is_linear()) {
    if (folds.empty()) rows = rows_in_fold(std::vector<int>(sample.rows()), 0, true);
    return train_black_box(sample, rows, rows_in_fold(folds, fold, true), recipe, execution);
  }
  return applied_to(sample, folds.empty() ? fit(sample, recipe, execution)
                                          : fit(sample.with_rows(rows), recipe, execution));
}

Trained applied_to(const Sample& sample, Fit fit) {
  Vector scores = fit.model.scores(sample);
  if (!scores.allFinite()) throw InputError("a held-out value is too large to score");
  fit.scores.resize(0);
  const double threshold = fit.model.threshold;
  std::vector<Index> markers = used_markers(fit.search);
  const std::optional<double> low_threshold = fit.model.low_threshold;
  return {std::move(fit), std::move(scores), threshold, std::move(markers), low_threshold};
}

std::vector<double> CrossValidation::pooled(const Target& target, const Sample& sample) const {
  std::vector<double> values(target.shown.size());
  for (std::size_t m = 0; m < values.size(); ++m) {
    for (const HeldOut& repeat : repeats) values[m] += repeat.value(target.shown[m], target.range, sample);
    values[m] /= static_cast<double>(repeats.size());
  }
  return values;
}

CrossValidation cross_validate(const Sample& sample, const Recipe& recipe, const FoldPlan& plan,
                               const Execution& execution, CrossValidation so_far,
                               const std::function<void()>& on_fit) {
  CrossValidation result = std::move(so_far);
  const std::size_t done = result.repeats.size();
  result.repeats.resize(plan.repeats.size());
  if (done == 0) result.chosen = Vector::Zero(sample.marker_count());
  std::mutex tallies;
  execution.for_each(plan.repeats.size() - done, [&](std::size_t task) {
    const std::size_t repeat = done + task;
    const std::vector<int>& folds = plan.repeats[repeat];
    std::vector<Trained> fits(plan.count);
    execution.for_each(fits.size(), [&](std::size_t fold) {
      fits[fold] = train(sample, folds, static_cast<int>(fold), recipe, execution);
      if (on_fit) on_fit();
    });
    result.repeats[repeat] = hold_out(sample, folds, fits, recipe.target, plan.pooling);

    const std::scoped_lock lock(tallies);  // Whole numbers, so their order does not matter.
    for (const Trained& trained : fits) {
      ++result.fits;
      for (const Index marker : trained.markers) result.chosen[marker] += 1;
      if (trained.fit && trained.fit->search.separation != Separation::none) ++result.separated;
      if (trained.fit && is_failure(trained.fit->search.stop)) ++result.unconverged;
    }
  });

  result.averaged = fold_averages(sample, plan, result.repeats, recipe.target);
  return result;
}

}  // namespace rocsmith
