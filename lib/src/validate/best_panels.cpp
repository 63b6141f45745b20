#include "validate/best_panels.hpp"

#include <deque>

#include "objective/built_in.hpp"
#include "search/reach.hpp"
#include "validate/panel_scan.hpp"

namespace rocsmith {
namespace {

/// Contenders wait, since a later panel may spare them their fit. Past this many they wait no longer.
constexpr std::size_t most_waiting = 4096;

struct Contender {
  std::size_t race;
  Reach reach;
  std::vector<Index> markers;
};

/// Races whose rows have the same working values, so that one bound serves them all.
class Heat {
 public:
  /// With `hopeful`, a panel that some weights are seen to carry to a value is expected to reach it when it
  /// is fitted.
  Heat(const Sample& sample, const Design& design, const Recipe& recipe, std::span<Race* const> races,
       bool hopeful)
      : sample_(sample), design_(design), recipe_(recipe), races_(races), hopeful_(hopeful) {
    const auto window = window_of(recipe.target.measure, recipe.target.range);
    measure_ = window ? make_empirical(*window) : make_youden();
    for (const Race* race : races) {
      fitted_.emplace_back(race->places);
      expected_.emplace_back(race->places);
    }
  }

  /// Returns the races in which a hope failed. They may have lost a panel that deserved a place.
  std::vector<Race*> run(const std::vector<Index>& markers, const ScreenOptions& options,
                         const Execution& execution, ProgressCounter& progress, std::uint64_t& panels) {
    std::vector<TrainingRows> sets;
    for (const Race* race : races_) sets.push_back(race->rows);
    // The dearer the fit, the longer it pays to try to avoid it.
    const ReachTest first(design_, *measure_, sets, !hopeful_ ? 100 : options.size <= 2 ? 2000 : 20'000);
    const Execution alone = execution.alone();
    panels = for_each_batch(markers, options, execution.quiet(), progress,
                            [&](const std::vector<std::vector<Index>>& batch) {
                              ReachTest test = first.copy();
                              for (const std::vector<Index>& panel : batch) {
                                alone.check_stop();
                                consider(panel, test);
                                settle(take_waiting(hopeful_ ? most_waiting : 0), alone);
                              }
                            });
    settle(take_waiting(0), execution);
    std::vector<Race*> failed;
    for (std::size_t k = 0; k < races_.size(); ++k) {
      races_[k]->best = fitted_[k].ranked();
      if (fitted_[k].bar() < expected_[k].bar()) failed.push_back(races_[k]);
    }
    return failed;
  }

 private:
  double bar_for(std::size_t race, std::span<const Index> panel, bool minding_ties) {
    return std::max(expected_[race].bar(), minding_ties ? fitted_[race].bar_for(panel) : fitted_[race].bar());
  }

  void consider(const std::vector<Index>& panel, ReachTest& test) {
    std::array<double, ReachTest::most_sets> bars{};
    // A pair is dismissed in less time than a contended lock takes.
    for (std::size_t k = 0; k < races_.size(); ++k) bars.at(k) = bar_for(k, panel, panel.size() > 2);
    // A method that picks its own transforms may not work on the scale that the test looks at.
    const std::vector<Reach> reaches = recipe_.has_limits()
                                           ? std::vector(races_.size(), Reach{.bound = HUGE_VAL})
                                           : test.of(panel, std::span(bars).first(races_.size()));
    for (std::size_t k = 0; k < races_.size(); ++k) {
      if (reaches[k].bound < bars.at(k)) continue;
      if (hopeful_ && std::isfinite(reaches[k].attained)) expected_[k].offer(reaches[k].attained, panel);
      const std::scoped_lock lock(mutex_);
      waiting_.push_back({k, reaches[k], panel});
      waiting_count_ = waiting_.size();
    }
  }

  std::vector<Contender> take_waiting(std::size_t if_above) {
    if (waiting_count_ <= if_above) return {};
    const std::scoped_lock lock(mutex_);
    waiting_count_ = 0;
    return std::exchange(waiting_, {});
  }

  void settle(std::vector<Contender> contenders, const Execution& execution) {
    std::erase_if(contenders, [&](const Contender& each) {
      return each.reach.bound < bar_for(each.race, each.markers, false);
    });
    if (contenders.empty()) return;
    std::ranges::sort(contenders, [](const Contender& a, const Contender& b) {
      return std::tie(b.reach.attained, a.markers) < std::tie(a.reach.attained, b.markers);
    });
    const Execution alone = execution.alone();
    std::atomic<std::size_t> next = 0;
    execution.for_each("fitting the leading panels", contenders.size(),
                       [&](std::size_t) { settle(contenders[next++], alone); });
  }

  void settle(const Contender& contender, const Execution& execution) {
    const auto& [race, reach, markers] = contender;
    const double bar = bar_for(race, markers, true);
    if (reach.bound < bar) return;
    const std::vector<Index> rows = races_[race]->rows.list(sample_.rows());
    if (reach.attained < bar && !recipe_.has_limits() && recipe_.entry != nullptr &&
        !recipe_.entry->is_logistic &&
        !may_reach(design_.with_markers(markers).with_rows(rows), *measure_, bar, execution))
      return;
    const Sample part = sample_.with_markers(markers).with_rows(rows);
    Fit result = fit(part, recipe_, execution);
    const double value = recipe_.target.of(by_class(part, std::exchange(result.scores, {})));
    fitted_[race].offer(value, markers, std::make_shared<const Fit>(std::move(result)));
  }

  const Sample& sample_;
  const Design& design_;
  const Recipe& recipe_;
  std::span<Race* const> races_;
  bool hopeful_;
  std::unique_ptr<RankObjective> measure_;
  std::deque<Leaderboard> fitted_;
  std::deque<Leaderboard> expected_;
  std::mutex mutex_;
  std::vector<Contender> waiting_;
  std::atomic<std::size_t> waiting_count_ = 0;
};

std::optional<Sample> preprocessed(const Sample& sample, const Recipe& recipe) {
  return apply_rules(sample, learn_rules(sample, recipe.preprocess));
}

}  // namespace

std::uint64_t find_best_panels(const Sample& sample, const Recipe& recipe, const std::vector<Index>& markers,
                               const ScreenOptions& options, std::span<Race> races,
                               const Execution& execution) {
  const std::optional<Sample> changed = preprocessed(sample, recipe);
  const Sample& working = changed ? *changed : sample;
  // A fold that fills gaps or takes logs in its own way must run alone.
  std::vector<std::vector<Race*>> shared(1);
  std::vector<Race*> apart;
  for (Race& race : races) {
    bool agrees = !sample.has_gaps() && recipe.preprocess.transform == Transform::none;
    if (!agrees) {
      const std::vector<Index> rows = race.rows.list(sample.rows());
      const Sample part = sample.with_rows(rows);
      agrees = preprocessed(part, recipe).value_or(part).markers() == working.with_rows(rows).markers();
    }
    if (agrees && shared.back().size() == ReachTest::most_sets) shared.emplace_back();
    (agrees ? shared.back() : apart).push_back(&race);
  }

  const double per_pass = count_subsets(sample.marker_count(), options.size) / options.shards;
  ProgressCounter progress(
      execution, "screening",
      static_cast<std::size_t>(per_pass * static_cast<double>(shared.size() + apart.size())));
  const bool hopeful = recipe.entry != nullptr && !recipe.entry->smooth &&
                       recipe.entry->measure == recipe.target.measure &&
                       (recipe.optimizer->name == "exact" || recipe.optimizer->name == "global");
  std::uint64_t panels = 0;
  const auto run = [&](const Sample& rows, const Design& design, std::span<Race* const> heat) {
    if (heat.empty()) return;
    const std::vector<Race*> failed =
        Heat(rows, design, recipe, heat, hopeful).run(markers, options, execution, progress, panels);
    if (failed.empty()) return;
    ProgressCounter again(execution, "screening again", static_cast<std::size_t>(per_pass));
    Heat(rows, design, recipe, failed, false).run(markers, options, execution, again, panels);
  };
  const Design design(working);
  for (const std::vector<Race*>& heat : shared) run(sample, design, heat);
  for (Race* race : apart) {
    const Sample part = sample.with_rows(race->rows.list(sample.rows()));
    Race own{{}, race->places};
    run(part, Design(preprocessed(part, recipe).value_or(part)), std::array{&own});
    race->best = std::move(own.best);
  }
  return panels;
}

}  // namespace rocsmith
