#include "rocsmith/validate/screen.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "core/registry.hpp"
#include "roc/intervals.hpp"
#include "roc/measures.hpp"
#include "validate/best_panels.hpp"
#include "validate/panel_scan.hpp"
#include "validate/shards.hpp"
#include "validate/uncertainty.hpp"

namespace rocsmith {
namespace {

/// For one shard: about a day on one core, if few panels can be dismissed without a fit.
constexpr double most_pair_fits = 5e8;
constexpr double most_larger_fits = 2e7;
constexpr int fewest_to_cross_validate = 4;
constexpr int most_top = 1'000'000;

class Screener {
 public:
  Screener(const Sample& sample, const ScreenOptions& options, const Execution& execution)
      : sample_(sample), options_(options), execution_(execution) {
    check_options();
    target_ = target_for(options.method_names, options, true);
    names_ = options.method_names.empty() ? std::vector{std::string(name_of(target_.measure))}
                                          : options.method_names;
    recipes_ = make_recipes(names_, target_, options, options.size);
    for (const Recipe& recipe : recipes_) {
      if (!recipe.is_linear())
        throw InputError(
            fmt::format("a screen needs methods that give a formula, which '{}' does not", recipe.name));
    }
    if (options.cross_validate || options.check_selection)
      plan_ = plan_folds(sample, options.folds, options.seed);
    require_variation(sample);
  }

  [[nodiscard]] ScreenState scan() const {
    refuse_if_hopeless();
    ScreenState state{fingerprint(), {options_.shard}, options_.shards, 0, {}, {}, {}, {}};
    // The order affects only the speed, and which shard a panel falls in.
    const std::vector<Index> markers = strongest_first(sample_);
    const bool fits_all = recipes_.size() > 1 || options_.cross_validate;
    std::vector<Race> races;
    for (std::size_t k = 0; k < checked_folds(); ++k) races.push_back({checked_fold(k)});
    if (fits_all) {
      const double passes = 1 + static_cast<double>(options_.cross_validate ? races.size() : 0);
      ProgressCounter progress(execution_, "screening",
                               static_cast<std::size_t>(passes * count() / options_.shards));
      fit_every_panel(markers, progress, state);
      if (options_.cross_validate) {
        for (Race& race : races)
          race.best = best_in(sample_.with_rows(race.rows.list(sample_.rows())), markers, progress);
      }
    } else {
      races.push_back({{}, static_cast<std::size_t>(options_.top)});
    }
    if (!options_.cross_validate && !races.empty())
      state.panels = find_best_panels(sample_, recipes_[0], markers, options_, races, execution_);
    if (!fits_all) state.top = std::move(races.back().best);
    for (Race& race : std::span(races).first(checked_folds()))
      state.fold_best.push_back(std::move(race.best));
    return state;
  }

  [[nodiscard]] ScreenState merged(const std::vector<ScreenState>& parts) const {
    ScreenState whole{
        fingerprint(), {}, parts.at(0).shards, 0, {}, {}, std::vector<Tally>(contests().size()), {}};
    whole.fold_best.resize(checked_folds());
    for (const ScreenState& part : parts) {
      if (part.fingerprint != whole.fingerprint || part.shards != whole.shards ||
          part.tallies.size() != whole.tallies.size() || part.fold_best.size() != whole.fold_best.size()) {
        refuse_foreign_shard();
      }
      std::ranges::copy(part.shards_done, std::back_inserter(whole.shards_done));
      whole.panels += part.panels;
      whole.paired_values.insert(part.paired_values.begin(), part.paired_values.end());
      whole.top = best_of(whole.top, part.top, options_.top);
      for (std::size_t k = 0; k < whole.fold_best.size(); ++k)
        whole.fold_best[k] = best_of(whole.fold_best[k], part.fold_best[k], 1);
      for (std::size_t k = 0; k < whole.tallies.size(); ++k)
        std::ranges::transform(whole.tallies[k], part.tallies[k], whole.tallies[k].begin(), std::plus<>());
    }
    require_each_shard_once(whole.shards_done, whole.shards);
    if (static_cast<double>(whole.panels) != count())
      throw InputError("the shards do not cover the panels: one is damaged");
    whole.shards_done = {whole.shards = 1};
    return whole;
  }

  [[nodiscard]] Screen result_of(ScreenState state) const {
    Screen result;
    result.target = target_;
    result.method_names = names_in(recipes_);
    result.size = options_.size;
    result.notes = notes_on_reach(recipes_, options_.search, options_.size);
    result.cross_validated = options_.cross_validate;
    result.folds = plan_.count;
    result.repeats = static_cast<int>(plan_.repeats.size());
    result.state = std::move(state);
    result.panels.resize(result.state.top.size());
    execution_.for_each(result.panels.size(), [&](std::size_t k) {
      result.panels[k] =
          fit_all_methods(result.state.top[k].markers, execution_.quiet(), result.state.top[k].fit.get());
    });
    result.contests = contests();
    for (std::size_t k = 0; k < result.contests.size(); ++k)
      result.contests[k].tally = result.state.tallies[k];
    if (result.is_whole() && options_.check_selection) validate_selection(result);
    return result;
  }

 private:
  [[nodiscard]] double count() const { return count_subsets(sample_.marker_count(), options_.size); }
  [[nodiscard]] std::size_t checked_folds() const {
    return options_.check_selection ? plan_.count * plan_.repeats.size() + 2 * plan_.halves.size() : 0;
  }
  /// The repeats' folds, and then the halves.
  [[nodiscard]] TrainingRows checked_fold(std::size_t k) const {
    const std::size_t of_repeats = plan_.count * plan_.repeats.size();
    if (k < of_repeats) return {&plan_.repeats[k / plan_.count], static_cast<int>(k % plan_.count)};
    return {&plan_.halves[(k - of_repeats) / 2], static_cast<int>((k - of_repeats) % 2)};
  }

  /// The top panel of a screen of these rows alone, ranked by cross-validation as the whole screen is.
  [[nodiscard]] std::vector<RankedPanel> best_in(const Sample& training, const std::vector<Index>& markers,
                                                 ProgressCounter& progress) const {
    const Clusters clusters(training);
    const auto fewest = static_cast<int>(std::min(clusters.with_cases(), clusters.with_controls()));
    if (fewest < fewest_to_cross_validate) {
      Race race;
      find_best_panels(training, recipes_[0], markers, options_, {&race, 1}, execution_.quiet());
      return race.best;
    }
    FoldPlan inner{std::min(plan_.count, fewest), {}, {}, plan_.pooling};
    add_repeat(inner, clusters, options_.seed);
    Leaderboard board(1);
    const Execution alone = execution_.alone();
    for_each_panel(markers, options_, execution_.quiet(), progress, [&](std::span<const Index> chosen) {
      const Sample part = training.with_markers(chosen);
      board.offer(cross_validate(part, recipes_[0], inner, alone)
                      .pooled(target_, part)[target_.place_of(target_.measure)],
                  chosen);
    });
    return board.ranked();
  }

  void check_options() const {
    const ScreenOptions& options = options_;
    if (options.size < 1 || options.size > sample_.marker_count()) {
      throw InputError(fmt::format("--size must be from 1 to the number of markers, {}, but it is {}",
                                   sample_.marker_count(), options.size));
    }
    if (options.top < 1 || options.top > most_top)
      throw InputError(fmt::format("--top must be from 1 to {}, but it is {}", most_top, options.top));
    check_shard(options.shard, options.shards);
    const FoldOptions& folds = options.folds;
    if (!options.cross_validate && !options.check_selection &&
        (folds.folds || folds.repeats || folds.pooling || !sample_.labels(RowRole::fold).empty())) {
      throw InputError(
          "the options for folds have no effect with --no-selection-check, unless --cross-validate is given");
    }
    const PanelOptions& panel = options.panel;
    if (panel.max_markers || panel.chooses_size || !panel.keep.empty() || !panel.positive.empty() ||
        !panel.negative.empty() || options.cutoff.assure || options.cutoff.rule_out) {
      throw InputError("a screen takes every panel of --size markers as it is, without constraints");
    }
  }

  void refuse_if_hopeless() const {
    const std::size_t fits_per_panel =
        options_.cross_validate
            ? recipes_.size() * (1 + plan_.count * plan_.repeats.size()) + checked_folds() * plan_.count
            : recipes_.size();
    const double fits = count() * static_cast<double>(fits_per_panel);
    const double shards = std::ceil(fits / (options_.size <= 2 ? most_pair_fits : most_larger_fits));
    if (shards <= options_.shards && count() < 0x1p53) return;
    throw InputError(
        fmt::format("{} markers make {:.15g} panels of {}, which is too many. Choose fewer markers or a "
                    "smaller --size, let `fit --max-markers` "
                    "choose them{}.",
                    sample_.marker_count(), count(), options_.size,
                    shards <= 1e5 ? fmt::format(", or spread the work with --shard I/{:.0f}", shards) : ""));
  }

  [[nodiscard]] std::string fingerprint() const {
    return fingerprint_of(sample_, recipes_, plan_,
                          fmt::format("{} {} {} {}", options_.size, options_.top, options_.cross_validate,
                                      options_.check_selection));
  }

  [[nodiscard]] std::vector<Contest> contests() const {
    std::vector<Contest> all;
    for (std::size_t first = 0; first < recipes_.size(); ++first) {
      for (std::size_t second = first + 1; second < recipes_.size(); ++second) {
        for (int pooled = 0; pooled <= static_cast<int>(options_.cross_validate); ++pooled) {
          for (const Measure measure : target_.shown)
            all.push_back({first, second, pooled == 1, measure, {}});
        }
      }
    }
    return all;
  }

  [[nodiscard]] ScreenedPanel fit_all_methods(std::span<const Index> markers, const Execution& execution,
                                              const Fit* of_first = nullptr) const {
    const Sample part = sample_.with_markers(markers);
    ScreenedPanel panel{part.names(), {}};
    for (const Recipe& recipe : recipes_) {
      PanelMethod& method = panel.methods.emplace_back();
      method.fit =
          of_first != nullptr && &recipe == recipes_.data() ? *of_first : fit(part, recipe, execution);
      method.fit.scores.resize(0);
      method.training = target_.all_of(by_class(part, method.fit.model.scores(part)));
      if (options_.cross_validate)
        method.pooled = cross_validate(part, recipe, plan_, execution).pooled(target_, part);
    }
    return panel;
  }

  void fit_every_panel(const std::vector<Index>& markers, ProgressCounter& progress,
                       ScreenState& state) const {
    const std::vector<Contest> all = contests();
    state.tallies.resize(all.size());
    Leaderboard board(options_.top);
    std::mutex mutex;
    const double greatest = greatest_value(target_.measure, target_.range);
    const Execution alone = execution_.alone();
    state.panels =
        for_each_panel(markers, options_, execution_.quiet(), progress, [&](std::span<const Index> chosen) {
          const ScreenedPanel panel = fit_all_methods(chosen, alone);
          const auto value = [&](std::size_t method, bool pooled, Measure measure) {
            return (pooled ? panel.methods[method].pooled
                           : panel.methods[method].training)[target_.place_of(measure)];
          };
          board.offer(value(0, options_.cross_validate, target_.measure), chosen);
          const auto step = [&](std::size_t method) {
            return static_cast<int>(std::lround(value(method, options_.cross_validate, target_.measure) /
                                                greatest * ScreenState::value_steps));
          };
          const std::scoped_lock lock(mutex);
          if (recipes_.size() > 1) state.paired_values.insert({step(0), step(1)});
          for (std::size_t k = 0; k < all.size(); ++k) {
            const double lead = value(all[k].first, all[k].pooled, all[k].measure) -
                                value(all[k].second, all[k].pooled, all[k].measure);
            ++state.tallies[k].at(lead > 1e-12 ? 0 : lead >= -1e-12 ? 1 : 2);
          }
        });
    state.top = board.ranked();
  }

  [[nodiscard]] std::vector<RankedPanel> best_of(const std::vector<RankedPanel>& a,
                                                 const std::vector<RankedPanel>& b, std::size_t size) const {
    Leaderboard board(size);
    for (const auto* panels : {&a, &b}) {
      for (const RankedPanel& panel : *panels) {
        const auto is_marker = [&](Index j) { return j >= 0 && j < sample_.marker_count(); };
        if (std::ssize(panel.markers) != options_.size || !std::ranges::all_of(panel.markers, is_marker))
          throw InputError("a shard is damaged");
        board.offer(panel.value, panel.markers);
      }
    }
    return board.ranked();
  }

  void validate_selection(Screen& result) const {
    const auto trained = [&](std::size_t k) {
      const auto [folds, fold] = checked_fold(k);
      const RankedPanel& best = result.state.fold_best[k].at(0);
      const Sample part = sample_.with_markers(best.markers);
      Trained fitted =
          best.fit ? applied_to(part, *best.fit) : train(part, *folds, fold, recipes_[0], execution_.quiet());
      fitted.markers = best.markers;
      return fitted;
    };
    CrossValidation validation;
    std::size_t next = 0;
    for (const std::vector<int>& folds : plan_.repeats) {
      std::vector<Trained> fits;
      for (int fold = 0; fold < plan_.count; ++fold, ++next) {
        fits.push_back(trained(next));
        if (result.state.fold_best[next][0].markers == result.state.top.at(0).markers)
          ++result.folds_agreeing;
      }
      validation.repeats.push_back(hold_out(sample_, folds, fits, target_, plan_.pooling));
    }
    validation.halves = fit_halves(sample_, plan_, execution_, [&](std::size_t halving, int fold) {
      return trained(next + 2 * halving + fold);
    });
    result.selection =
        Uncertainty(sample_, {&validation}, target_, default_level, options_.seed, execution_).pooled(0);
  }

  const Sample& sample_;
  const ScreenOptions& options_;
  const Execution& execution_;
  Target target_;
  std::vector<std::string> names_;
  std::vector<Recipe> recipes_;
  FoldPlan plan_;
};

}  // namespace

std::vector<Index> strongest_first(const Sample& sample) {
  std::vector<double> strengths;
  for (Index j = 0; j < sample.marker_count(); ++j) {
    const Vector values =
        sample.markers().col(j).unaryExpr([](double x) { return std::isfinite(x) ? x : 0; });
    strengths.push_back(std::abs(auc(by_class(sample, values)) - 0.5));
  }
  std::vector<Index> markers(strengths.size());
  std::iota(markers.begin(), markers.end(), 0);
  std::ranges::stable_sort(markers, std::greater<>(), [&](Index j) { return strengths[j]; });
  return markers;
}

Screen screen(const Sample& sample, const ScreenOptions& options, const Execution& execution) {
  const Screener screener(sample, options, execution);
  return screener.result_of(screener.scan());
}

Screen merge_screens(const Sample& sample, const ScreenOptions& options,
                     const std::vector<ScreenState>& parts, const Execution& execution) {
  if (parts.empty()) throw InputError("there are no shards to merge");
  const Screener screener(sample, options, execution);
  return screener.result_of(screener.merged(parts));
}

}  // namespace rocsmith
