#include <cmath>

#include "roc/intervals.hpp"
#include "validate/breakdown_parts.hpp"

// Whether the levels of a subgroup differ.
namespace rocsmith {
namespace {

using LevelList = std::vector<const AssessedLevel*>;

template <class Test>
LevelList levels_with(const std::vector<AssessedLevel>& all, Test test) {
  LevelList some;
  for (const AssessedLevel& level : all) {
    if (test(level)) some.push_back(&level);
  }
  return some;
}

template <class Weight>
double mean_of(const LevelList& levels, std::size_t m, Weight weight) {
  double sum = 0;
  double total = 0;
  for (const AssessedLevel* level : levels) {
    sum += weight(*level) * level->figures.at(m).estimate.value();
    total += weight(*level);
  }
  return sum / total;
}

/// Cochran's Q.
template <class Weight>
Estimate heterogeneity(const LevelList& levels, std::size_t m, Weight weight) {
  const double mean = mean_of(levels, m, weight);
  double statistic = 0;
  for (const AssessedLevel* level : levels)
    statistic += weight(*level) * std::pow(level->figures.at(m).estimate.value() - mean, 2);
  if (!std::isfinite(statistic))
    return Estimate::unknown("no test: the figure does not vary between subjects");
  return {.estimate = statistic, .p = chi_squared_p(statistic, static_cast<double>(levels.size() - 1))};
}

Estimate too_few_levels() { return Estimate::unknown("no test: fewer than two levels have this figure"); }

/// Pearson's test.
Estimate between_shares(const std::vector<AssessedLevel>& all, std::size_t m) {
  const LevelList levels =
      levels_with(all, [&](const AssessedLevel& level) { return level.figures.at(m).estimate.has_value(); });
  if (levels.size() < 2) return too_few_levels();
  const double mean = mean_of(levels, m, [&](const AssessedLevel& level) { return level.worth.at(m); });
  const double spread = mean * (1 - mean);
  if (spread < 1e-12) return {.estimate = 0, .p = 1};
  Estimate test =
      heterogeneity(levels, m, [&](const AssessedLevel& level) { return level.worth.at(m) / spread; });
  double subjects = 0;
  double inverses = 0;
  double smallest = HUGE_VAL;
  for (const AssessedLevel* level : levels) {
    subjects += level->worth.at(m);
    inverses += 1 / level->worth.at(m);
    smallest = std::min(smallest, level->worth.at(m));
  }
  // Small counts give the statistic a long tail. Haldane's variance says how long.
  const auto count = static_cast<double>(levels.size());
  const double stretch =
      1 + (inverses - (count * count + 2 * count - 2) / subjects) * (1 / spread - 6) / (2 * (count - 1));
  if (smallest * std::min(mean, 1 - mean) < 5 && stretch > 1)
    test.p = std::max(test.p.value(), chi_squared_p(test.estimate.value() / stretch, (count - 1) / stretch));
  return test;
}

/// Each level has both classes, and so an AUC of its own.
Estimate between_areas(const LevelList& levels) {
  const double mean = mean_of(levels, 0, [](const AssessedLevel& level) { return level.fewest; });
  return heterogeneity(levels, 0, [&](const AssessedLevel& level) {
    const double own = std::pow(level.figures[0].se.value_or(0), 2);
    // With few subjects on the wrong side, DeLong's variance shrinks by luck just when the AUC is high.
    // Hanley and McNeil's, at the common AUC, does not.
    constexpr double enough = 5;
    const double auc = level.figures[0].estimate.value();
    if (level.fewest >= fewest_for_delong && level.fewest * std::min(auc, 1 - auc) >= enough) return 1 / own;
    const double scale = level.fewest / static_cast<double>(std::min(level.cases, level.controls));
    const double cases = scale * static_cast<double>(level.cases);
    const double controls = scale * static_cast<double>(level.controls);
    return 1 / std::max(own, auc_variance_at(mean, cases, controls));
  });
}

/// The levels share the other class, so only their own subjects' placements can make them differ.
Estimate between_placements(const LevelList& levels) {
  double squares = 0;
  double subjects = 0;
  const auto size_of = [](const AssessedLevel& level) { return level.fewest; };
  const double mean = mean_of(levels, 0, size_of);
  for (const AssessedLevel* level : levels) {
    squares += level->fewest * ((level->fewest - 1) * level->own_variance +
                                std::pow(level->figures[0].estimate.value() - mean, 2));
    subjects += level->fewest;
  }
  return heterogeneity(levels, 0,
                       [&](const AssessedLevel& level) { return level.fewest * (subjects - 1) / squares; });
}

}  // namespace

ForEachMeasure<Estimate> test_between(const std::vector<AssessedLevel>& levels) {
  const LevelList whole =
      levels_with(levels, [](const AssessedLevel& level) { return level.cases > 0 && level.controls > 0; });
  const LevelList of_cases =
      levels_with(levels, [](const AssessedLevel& level) { return level.controls == 0; });
  const LevelList of_controls =
      levels_with(levels, [](const AssessedLevel& level) { return level.cases == 0; });
  const LevelList& one_class = of_cases.size() >= of_controls.size() ? of_cases : of_controls;
  return {whole.size() > 1       ? between_areas(whole)
          : one_class.size() > 1 ? between_placements(one_class)
                                 : too_few_levels(),
          between_shares(levels, 1), between_shares(levels, 2)};
}

}  // namespace rocsmith
