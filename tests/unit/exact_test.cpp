#include <Eigen/Geometry>
#include <bit>
#include <numeric>
#include <set>

#include "fitting.hpp"
#include "objective/built_in.hpp"
#include "search/exact/proof.hpp"
#include "search/reach.hpp"

namespace rocsmith::testing {
namespace {

// Brute force works on the values times ten, in integers, so nothing in it is rounded.
using Whole = Eigen::Matrix<std::int64_t, 3, 1>;
using Table = std::vector<Whole>;

struct Study {
  Table rows;
  Index cases;
  Index markers;

  [[nodiscard]] Sample sample() const {
    return sample_of(
        Matrix::NullaryExpr(std::ssize(rows), markers,
                            [&](Index i, Index j) { return static_cast<double>(rows[i][j] + 70 * j) / 10; }),
        cases);
  }
};

Study random_study(RandomStream& random, Index markers, std::size_t most_per_class) {
  Study study{{}, static_cast<Index>(1 + random.below(most_per_class)), markers};
  const std::size_t levels = 2 + random.below(random.below(2) == 0 ? 3 : 12);
  const bool collinear = random.below(10) == 0;
  study.rows.resize(study.cases + 1 + random.below(most_per_class), Whole::Zero());
  for (Whole& row : study.rows) {
    for (Index j = 0; j < markers; ++j) row[j] = static_cast<std::int64_t>(random.below(levels));
    if (collinear) row[markers - 1] = markers == 2 ? 3 * row[0] : row[0] + row[1];
  }
  return study;
}

/// The distinct normals of the planes on which a case ties with a control, and of the axes' planes.
Table tie_normals(const Study& study, unsigned subset) {
  std::set<std::array<std::int64_t, 3>> distinct{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (Index a = 0; a < study.cases; ++a) {
    for (Index b = study.cases; b < std::ssize(study.rows); ++b) {
      Whole gap = study.rows[a] - study.rows[b];
      for (Index j = 0; j < 3; ++j) gap[j] *= subset >> j & 1U;
      if (gap.isZero()) continue;
      gap /= std::gcd(gap[0], std::gcd(gap[1], gap[2]));
      distinct.insert(std::max(std::array{gap[0], gap[1], gap[2]}, std::array{-gap[0], -gap[1], -gap[2]}));
    }
  }
  Table normals;
  for (const auto& [x, y, z] : distinct) normals.emplace_back(x, y, z);
  return normals;
}

/// Every open cell touches a vertex where two planes meet. It is entered along one of them and then just off
/// it, in steps so unequal that each only breaks the ties left by the one before. This is done for each
/// subset of markers.
std::vector<double> brute_force(const Study& study, const std::vector<Measure>& measures,
                                const OperatingRange& range) {
  std::vector<double> best(measures.size(), 0);
  std::set<std::vector<signed char>> seen;
  std::vector<std::array<std::int64_t, 3>> keys(study.rows.size());
  const auto visit = [&](const std::array<Whole, 3>& steps, unsigned subset) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keys[i] = {};
      for (Index j = 0; j < 3; ++j) {
        for (std::size_t k = 0; k < 3 && (subset >> j & 1U) != 0; ++k)
          keys[i][k] += study.rows[i][j] * steps[k][j];
      }
    }
    std::vector<signed char> ranks(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for (const auto& key : keys) ranks[i] += key < keys[i] ? 1 : 0;
    }
    if (!seen.insert(ranks).second) return;
    const std::vector<double> scores(ranks.begin(), ranks.end());
    for (std::size_t m = 0; m < measures.size(); ++m)
      best[m] = std::max(best[m], measure_of(measures[m], range, Scores::split(scores, study.cases)));
  };
  const Sample sample = study.sample();
  unsigned varying = 0;
  for (Index j = 0; j < study.markers; ++j)
    varying |= sample.markers().col(j).minCoeff() < sample.markers().col(j).maxCoeff() ? 1U << j : 0;
  for (unsigned subset = 1; subset < 8; ++subset) {
    if ((subset & ~varying) != 0) continue;
    const Table normals = tie_normals(study, subset);
    for (const Whole& plane : normals) {
      for (const Whole& other : normals) {
        const Whole vertex = plane.cross(other);
        if (vertex.isZero() || (subset != 7 && other != Whole::Unit(std::countr_one(subset)))) continue;
        const Whole along = vertex.cross(plane);
        for (int signs = 0; signs < 8; ++signs)
          visit({vertex * (signs % 2 * 2 - 1), along * (signs / 2 % 2 * 2 - 1), plane * (signs / 4 * 2 - 1)},
                subset);
      }
    }
  }
  return best;
}

void check_against_brute_force(Index markers, int tables, std::size_t most_per_class) {
  const OperatingRange range{0.34, 0, 0.6, 0.95};
  std::vector<Measure> measures;
  for (const std::string& name : measure_names()) measures.push_back(measure_named(name));
  for (int table = 0; table < tables; ++table) {
    RandomStream random = RandomStream(markers).fork(table);
    const Study study = random_study(random, markers, most_per_class);
    const Sample sample = study.sample();
    if (!refusal([&] { require_variation(sample); }).empty()) continue;
    const std::vector<double> expected = brute_force(study, measures, range);
    for (std::size_t m = 0; m < measures.size(); ++m) {
      INFO("table ", table, ", ", name_of(measures[m]));
      MethodOptions options;
      options.search.effort = 0.01;  // Leaves the work to the proof.
      const Recipe recipe =
          make_recipe(std::string(name_of(measures[m])) + ":exact", {measures[m], range}, options, markers);
      const Fit result = fit(sample, recipe, serial);
      CHECK(result.value == Near{expected[m]});
      CHECK(result.search.stop == Stop::proven);
      CHECK(measure_of(measures[m], range, by_class(sample, result.model.scores(sample))) == result.value);
    }
  }
}

TEST_CASE("two markers: exact equals brute force on small tables with heavy ties") {
  check_against_brute_force(2, 2000, 8);
}

TEST_CASE("two markers: and on tables large enough for arcs to be split") {
  check_against_brute_force(2, 40, 70);
}

TEST_CASE("three markers: exact equals brute force") { check_against_brute_force(3, 2500, 4); }

TEST_CASE("leaving a marker out can beat every open arc") {
  const Matrix values{{0, 1}, {0, 0}, {0, 2}, {-1, 1}};
  FitOptions options = fitting("pauc");
  options.target.fpf = 1.0 / 3;
  const PanelFit result = fit_panel(sample_of(values, 1), options, serial);
  CHECK(result.value == Near{1.0 / 12});
  CHECK(result.model.markers() == std::vector<std::string>{"m1"});
}

TEST_CASE("the answer is the middle of the optimal arc") {
  const Matrix values{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const PanelFit result = fit_by("auc", sample_of(values, 2));
  CHECK(*result.search.arc_degrees == Near{90, 1e-9});
  CHECK(result.model.terms[0].standardised == Near{std::sqrt(0.5), 1e-9});
}

TEST_CASE("on larger samples no grid point beats exact, with or without weights") {
  RandomStream random(5);
  const Sample plain = normal_sample(random, 150, 900, 2);
  std::vector<double> weights(1050);
  for (double& weight : weights) weight = 1 / static_cast<double>(1 + random.below(3));
  for (const Sample& sample : {plain, sample_of(plain.markers(), 150, {weights, {}})}) {
    for (const std::string& name : measure_names()) {
      INFO(name);
      FitOptions grid = fitting(name + ":grid");
      grid.search.grid_points = 1000;
      const PanelFit exact = fit_by(name, sample);
      CHECK(exact.search.stop == Stop::proven);
      CHECK(exact.value >= fit_panel(sample, grid, serial).value - 1e-12);
    }
  }
}

TEST_CASE(
    "a proof that runs out of budget gives a valid bound, and the global search meets the proven optimum") {
  RandomStream random(6);
  const Sample sample = normal_sample(random, 110, 120, 4);
  const PanelFit proven = fit_by("tpf:exact", sample);
  REQUIRE(proven.search.stop == Stop::proven);
  CHECK(fit_by("tpf", sample).value == proven.value);
  FitOptions options = fitting("tpf:exact");
  options.search.budget = 0.3;
  options.search.effort = 0.01;
  const PanelFit cut_short = fit_panel(sample, options, serial);
  CHECK(cut_short.search.stop == Stop::budget_spent);
  CHECK(*cut_short.search.upper_bound >= proven.value);

  options.search.budget = 3;
  const PanelFit large = fit_panel(normal_sample(random, 2100, 2100, 3), options, serial);
  CHECK(*large.search.upper_bound >= large.value);
  CHECK(*large.search.upper_bound < large.value + 0.15);
}

TEST_CASE("the sequential path never falls, and the global search beats it on any number of threads") {
  RandomStream random(7);
  const Sample sample = normal_sample(random, 70, 70, 6);
  const PanelFit sequential = fit_by("auc:sequential", sample);
  REQUIRE(sequential.search.path.size() > 2);
  CHECK(sequential.search.path[0].value == Near{fit_by("best-marker", sample).value});
  CHECK(std::ranges::is_sorted(sequential.search.path, {}, &PathStep::value));
  const PanelFit global = fit_by("auc", sample);
  CHECK(global.value > sequential.value);
  CHECK(fit_panel(sample, fitting("auc"), Execution(2)).scores == global.scores);
}

TEST_CASE("the hard cases rule out only what the full proof does") {
  int ruled_out = 0;
  for (int table = 0; table < 12; ++table) {
    RandomStream random = RandomStream(9).fork(table);
    const Sample drawn = normal_sample(random, 75, 70, 3, 2.8);
    std::vector<double> weights(table % 3 == 0 ? drawn.rows() : 0);
    for (double& weight : weights) weight = 0.5 + random.uniform();
    const Design design(sample_of((4 * drawn.markers()).array().round(), 75, {weights, {}}));
    for (const Measure measure : {Measure::auc, Measure::pauc, Measure::tpf, Measure::specificity}) {
      INFO("table ", table, ", ", name_of(measure));
      const auto objective = make_empirical(window_of(measure, {}).value());
      double budget = 1e12;
      const double best = search_cells(design, *objective, 0, budget, serial).value;
      CHECK_FALSE(hard_cases_rule_out(design, *objective, best - 1e-11, budget, serial));
      ruled_out += hard_cases_rule_out(design, *objective, best, budget, serial) ? 1 : 0;
    }
  }
  CHECK(ruled_out > 10);
}

TEST_CASE("the reach test never dismisses a panel that attains the value") {
  for (int table = 0; table < 300; ++table) {
    RandomStream random = RandomStream(8).fork(table);
    const Sample sample = random_study(random, 2 + table % 2, table % 2 == 0 ? 80 : 8).sample();
    if (!refusal([&] { require_variation(sample); }).empty()) continue;
    std::vector<Index> panel(sample.marker_count());
    std::iota(panel.begin(), panel.end(), 0);
    const Design design(sample);
    for (const Measure measure : {Measure::auc, Measure::pauc, Measure::tpf, Measure::specificity}) {
      INFO("table ", table, ", ", name_of(measure));
      const double value = fit_by(std::string(name_of(measure)), sample).value;
      const auto objective = make_empirical(window_of(measure, {}).value());
      CHECK(may_reach(design, *objective, value - 1e-11, serial));
      if (value >= 0.5) CHECK_FALSE(may_reach(design, *objective, value + 1e-6, serial));
      ReachTest test(design, *objective, std::array{TrainingRows{}}, 500);
      const Reach reach = test.of(panel, std::array{value - 1e-11}).front();
      CHECK(reach.bound >= value - 1e-11);
      CHECK(reach.attained <= value + 1e-11);
    }
  }
}

}  // namespace
}  // namespace rocsmith::testing
