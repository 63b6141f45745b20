#include <set>

#include "fitting.hpp"

namespace rocsmith::testing {
namespace {

// Whole numbers, so that nothing in the brute force is rounded.
using Whole = std::array<std::int64_t, 4>;

std::int64_t dot(const Whole& a, const Whole& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/// At right angles to all three, and zero if they are dependent.
Whole cross(const Whole& a, const Whole& b, const Whole& c) {
  const auto minor = [&](int i, int j, int k) {
    return a[i] * (b[j] * c[k] - b[k] * c[j]) - a[j] * (b[i] * c[k] - b[k] * c[i]) +
           a[k] * (b[i] * c[j] - b[j] * c[i]);
  };
  return {minor(1, 2, 3), -minor(0, 2, 3), minor(0, 1, 3), -minor(0, 1, 2)};
}

/// Adds the rows' ranks in each of the 16 cells that are reached by these steps, each far smaller than the
/// last.
void add_rankings(const std::vector<Whole>& rows, const std::array<Whole, 4>& steps,
                  std::set<std::vector<double>>& rankings) {
  std::vector<Whole> keys(rows.size());
  for (unsigned signs = 0; signs < 16; ++signs) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (unsigned k = 0; k < 4; ++k)
        keys[i][k] = dot(rows[i], steps[k]) * ((signs >> k & 1U) != 0 ? 1 : -1);
    }
    std::vector<double> ranks;
    ranks.reserve(keys.size());
    for (const Whole& own : keys)
      ranks.push_back(
          static_cast<double>(std::ranges::count_if(keys, [&](const Whole& key) { return key < own; })));
    rankings.insert(std::move(ranks));
  }
}

/// The planes on which a case ties with a control cut the weights into cells. Each cell touches a line where
/// three planes meet, and is entered from there along two of them, then along one, and then just off that.
std::set<std::vector<double>> every_ranking(const std::vector<Whole>& rows, std::size_t cases) {
  std::set<Whole> normals{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
  for (const Whole& a : std::span(rows).first(cases)) {
    for (const Whole& b : std::span(rows).subspan(cases))
      normals.insert({a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]});
  }
  std::set<std::vector<double>> rankings;
  for (const Whole& first : normals) {
    for (const Whole& second : normals) {
      for (const Whole& third : normals) {
        const Whole vertex = cross(first, second, third);
        if (vertex == Whole{}) continue;
        const Whole edge = cross(vertex, first, second);
        add_rankings(rows, {vertex, edge, cross(vertex, edge, first), first}, rankings);
      }
    }
  }
  return rankings;
}

// For these measures a tie is never better than breaking it, so no marker need be left out.
TEST_CASE("four markers: exact equals brute force") {
  const OperatingRange range{0.26, 0, 0.6, 0.95};
  int imperfect = 0;
  for (int table = 0; table < 25; ++table) {
    RandomStream random = RandomStream(4).fork(table);
    std::vector<Whole> rows(9);
    for (Whole& row : rows)
      std::ranges::generate(row, [&] { return static_cast<std::int64_t>(random.below(2 + table % 3)); });
    const Sample sample = sample_of(
        Matrix::NullaryExpr(9, 4, [&](Index i, Index j) { return static_cast<double>(rows[i][j]) / 10; }), 4);
    const std::set<std::vector<double>> rankings = every_ranking(rows, 4);
    for (const Measure measure : {Measure::auc, Measure::tpf, Measure::specificity, Measure::youden}) {
      INFO("table ", table, ", ", name_of(measure));
      double best = 0;
      for (const std::vector<double>& ranks : rankings)
        best = std::max(best, measure_of(measure, range, Scores::split(ranks, 4)));
      MethodOptions options;
      options.search.effort = 0.01;  // Leaves the work to the proof.
      const Fit result =
          fit(sample, make_recipe(std::string(name_of(measure)) + ":exact", {measure, range}, options, 4),
              serial);
      CHECK(result.value == Near{best});
      CHECK(result.search.stop == Stop::proven);
      imperfect += best < 1 ? 1 : 0;
    }
  }
  CHECK(imperfect >= 20);
}

TEST_CASE("the grid covers the sphere, and comes close to the proven optimum") {
  RandomStream random(5);
  for (const Index markers : {3, 4}) {
    Matrix values = normal_sample(random, 25, 25, markers).markers();
    values.col(1) *= -30;
    const Sample sample = sample_of(values, 25);
    const double best = fit_by("auc:exact", sample).value;
    const double on_grid = fit_by("auc:grid", sample).value;
    CHECK(on_grid <= best + 1e-12);
    CHECK(on_grid > best - 0.01);
    CHECK(fit_by("smooth-auc:grid", sample).value == Near{fit_by("smooth-auc", sample).value, 0.01});
    CHECK(mentions(refusal([&] { fit_by("auc:grid(grid-points=5000)", sample); }), "directions"));
  }
}

}  // namespace
}  // namespace rocsmith::testing
