#include "support.hpp"
#include "validate/best_panels.hpp"
#include "validate/panel_scan.hpp"

namespace rocsmith::testing {
namespace {

/// Skewed markers, of which one is coarse, one is mostly undetected and one has two values.
Sample laboratory_sample(RandomStream& random, Index cases, Index controls, bool weighted) {
  Matrix values = normal_sample(random, cases, controls, 6, 0.8).markers().array().exp();
  values.col(1) = values.col(1).array().round();
  values.col(2) = (values.col(2).array() - 1.5).max(0);
  values.col(3) = (values.col(3).array() > 1).cast<double>();
  RowFacts rows;
  for (Index row = 0; weighted && row < values.rows(); ++row) rows.weights.push_back(row % 3 == 0 ? 0.5 : 1);
  return sample_of(values, cases, rows);
}

void check_against_every_fit(const Sample& sample, const std::string& method, int size, bool logged) {
  ScreenOptions options;
  options.size = size;
  if (logged) options.transform = "log";
  const Recipe recipe = make_recipe(method, target_for({method}, options, true), options, size);
  const std::vector<int> folds = Clusters(sample).folds(2, RandomStream(1));
  std::vector<Race> races{{{}, 3}, {{&folds, 0}}, {{&folds, 1}}};
  const std::vector<Index> markers = strongest_first(sample);
  find_best_panels(sample, recipe, markers, options, races, Execution(2));
  for (const Race& race : races) {
    const Sample rows = sample.with_rows(race.rows.list(sample.rows()));
    Leaderboard board(race.places);
    ProgressCounter progress(serial, "", 0);
    for_each_panel(markers, options, serial, progress, [&](std::span<const Index> panel) {
      const Sample part = rows.with_markers(panel);
      board.offer(recipe.target.of(by_class(part, fit(part, recipe, serial).scores)), panel);
    });
    const std::vector<RankedPanel> expected = board.ranked();
    REQUIRE(race.best.size() == expected.size());
    for (std::size_t k = 0; k < expected.size(); ++k) {
      CHECK(race.best[k].markers == expected[k].markers);
      CHECK(race.best[k].value == Near{expected[k].value});
    }
  }
}

TEST_CASE("dismissing panels changes no ranking, on all the rows or in a fold") {
  for (int table = 0; table < 8; ++table) {
    RandomStream random = RandomStream(11).fork(table);
    const Sample sample = laboratory_sample(random, 9 + 4 * table, 70 - 7 * table, table % 4 == 3);
    for (const char* method : {"auc", "tpf", "pauc", "specificity", "youden", "logistic", "auc:grid"}) {
      INFO("table ", table, ", ", std::string(method));
      check_against_every_fit(sample, method, 2, table % 4 == 2);
      if (table == 1) check_against_every_fit(sample, method, 3, false);
    }
  }
}

TEST_CASE("nor does it with too many pairs to list") {
  RandomStream random(12);
  check_against_every_fit(laboratory_sample(random, 1000, 1100, false), "auc", 2, false);
}

}  // namespace
}  // namespace rocsmith::testing
