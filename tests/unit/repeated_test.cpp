#include "roc/spread.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"
#include "support.hpp"

namespace rocsmith::testing {
namespace {

constexpr std::array designs{RepeatedDesign::single, RepeatedDesign::paired, RepeatedDesign::matched};

/// Values are rounded to multiples of `grain`, to make ties.
RepeatedStudy random_study(RandomStream& random, RepeatedDesign design, std::size_t clusters, double grain) {
  RepeatedStudy study{design, std::vector<MarkerSeries>(design == RepeatedDesign::single ? 1 : 2)};
  for (std::size_t cluster = 0; cluster < clusters; ++cluster) {
    const double level = random.normal();
    const auto value = [&](double shift) {
      return grain * std::round((level + shift + random.normal()) / grain);
    };
    bool progresses = false;
    std::size_t visits = 0;
    for (std::size_t s = 0; s < study.series.size(); ++s) {
      if (s == 0 || design == RepeatedDesign::matched) {
        progresses = cluster < 4 || random.uniform() < 0.4;
        visits = random.below(5) + (cluster < 4 || (s == 0 && !progresses) ? 1 : 0);
      }
      MarkerHistory& history = study.series[s].histories.emplace_back();
      for (std::size_t visit = 0; visit < visits; ++visit) history.progression_free.push_back(value(0));
      if (progresses) history.at_progression = value(1);
    }
  }
  return study;
}

double estimate(const AreaEstimate& area) { return area.figure.estimate.value_or(missing_value); }
double se(const AreaEstimate& area) { return area.figure.se.value_or(missing_value); }

double all_pairs_auc(const MarkerSeries& series, Values weights) {
  double sum = 0;
  double cases = 0;
  for (const MarkerHistory& other : series.histories) {
    if (!other.at_progression) continue;
    ++cases;
    for (std::size_t cluster = 0; cluster < weights.size(); ++cluster) {
      const std::vector<double>& values = series.histories[cluster].progression_free;
      for (const double x : values) {
        const double credit = x < other.at_progression ? 1 : (x == other.at_progression ? 0.5 : 0);
        sum += credit * weights[cluster] / static_cast<double>(values.size());
      }
    }
  }
  return sum / cases;
}

}  // namespace

TEST_CASE("the areas are those of all the pairs, and of the weighted polygon") {
  RandomStream random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const RepeatedStudy study =
        random_study(random, designs.at(trial % 3), 5 + random.below(30), trial % 2 == 0 ? 1 : 1e-6);
    const double to = random.uniform();
    const double from = to * random.uniform();
    const RepeatedAuc result = repeated_auc(study, {to, from}, serial);
    for (const SchemeResult& scheme : result.schemes.items) {
      for (std::size_t s = 0; s < study.series.size(); ++s) {
        CHECK(as_vector(scheme.weights[s]).sum() == Near{1, 1e-10});
        CHECK(as_vector(scheme.weights[s]).minCoeff() >= 0);
        CHECK(estimate(scheme.full[s]) == Near{all_pairs_auc(study.series[s], scheme.weights[s]), 1e-10});
        const RocCurve curve = weighted_curve(study.series[s], scheme.weights[s]);
        CHECK(estimate(scheme.partial[s]) == Near{curve.pairs_between(from, to) / curve.cases(), 1e-10});
      }
    }
  }
}

TEST_CASE("the jackknife is what analysing the study without each cluster gives") {
  RandomStream random(2);
  for (int trial = 0; trial < 45; ++trial) {
    const std::size_t clusters = 6 + random.below(20);
    const RepeatedStudy study =
        random_study(random, designs.at(trial % 3), clusters, trial % 2 == 0 ? 2 : 1e-6);
    RepeatedOptions options{trial % 5 == 0 ? 1 : 0.5, trial % 4 == 0 ? 0 : 0.25};
    const RepeatedAuc whole = repeated_auc(study, options, serial);
    options.jackknife = OptimalJackknife::none;
    std::vector<RepeatedAuc> refits;
    for (std::size_t cluster = 0; cluster < clusters; ++cluster) {
      RepeatedStudy rest = study;
      for (MarkerSeries& series : rest.series) series.histories.erase(series.histories.begin() + cluster);
      refits.push_back(repeated_auc(rest, options, serial));
    }
    for (const WeightScheme scheme : weight_schemes) {
      for (const auto kind : {&SchemeResult::full, &SchemeResult::partial}) {
        for (std::size_t place = 0; place < whole.drift.size(); ++place) {
          std::vector<double> values(clusters);
          std::ranges::transform(refits, values.begin(), [&](const auto& refit) {
            return estimate((refit.schemes[scheme].*kind)[place]);
          });
          const auto n = static_cast<double>(clusters);
          CHECK(se((whole.schemes[scheme].*kind)[place]) ==
                Near{moments(values).sd * (n - 1) / std::sqrt(n), 1e-10});
        }
      }
    }
  }
}

TEST_CASE("no shift of weight lowers the variance, and the fallback search finds the same weights") {
  RandomStream random(3);
  int at_zero = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const auto small = [&] { return 0.06 * random.uniform(); };
    VarianceComponents components{{}, {small(), -small(), -small(), small()}};
    for (int g = 0; g <= trial % 2; ++g) components.within.push_back({0.06, small(), -small(), 0.06});
    std::vector<FollowUpPattern> patterns{{{1, 1}, {true, true}, 1}};
    for (int p = 0; p < 9; ++p) {
      patterns.push_back({{static_cast<int>(random.below(5)), static_cast<int>(random.below(5))},
                          {random.uniform() < 0.3, random.uniform() < 0.3},
                          1});
    }
    const WeightVariance variance(components, patterns);
    const PatternWeights best = variance.minimiser().value_or(PatternWeights());
    const PatternWeights by_bisection = variance.minimiser(0).value_or(PatternWeights());
    for (std::size_t g = 0; g < components.within.size(); ++g) {
      double total = 0;
      for (std::size_t from = 0; from < patterns.size(); ++from) {
        total += best.at(from)[g];
        at_zero += best[from][g] == 0 && patterns[from].visits[g] > 0 ? 1 : 0;
        CHECK(by_bisection.at(from)[g] == Near{best[from][g], 1e-10});
        for (std::size_t to = 0; to < patterns.size(); ++to) {
          if (patterns[to].visits[g] == 0) continue;
          PatternWeights shifted = best;
          shifted[from][g] -= 1e-4 * best[from][g];
          shifted[to][g] += 1e-4 * best[from][g];
          CHECK(variance.at(shifted) >= variance.at(best) - 1e-15);
        }
      }
      CHECK(total == Near{1});
    }
  }
  CHECK(at_zero > 100);
}

TEST_CASE("the grouped jackknife is close to the exact one, on any number of threads") {
  RandomStream random(4);
  for (const RepeatedDesign design : designs) {
    const RepeatedStudy study = random_study(random, design, 1200, 1e-6);
    const RepeatedAuc exact = repeated_auc(study, {}, serial);
    const RepeatedAuc grouped = repeated_auc(study, {.jackknife = OptimalJackknife::grouped}, serial);
    const RepeatedAuc threaded = repeated_auc(study, {.jackknife = OptimalJackknife::grouped}, Execution(2));
    CHECK(exact.refits == 1200);
    CHECK(grouped.refits == 200);
    const auto se_in = [](const RepeatedAuc& result, WeightScheme scheme) {
      return se(result.schemes[scheme].full.back());
    };
    CHECK(se_in(grouped, WeightScheme::visit) == se_in(exact, WeightScheme::visit));
    CHECK(se_in(grouped, WeightScheme::optimal) / se_in(exact, WeightScheme::optimal) == Near{1, 0.1});
    CHECK(se(grouped.drift.back()) / se(exact.drift.back()) == Near{1, 0.2});
    CHECK(se_in(threaded, WeightScheme::optimal) == se_in(grouped, WeightScheme::optimal));
  }
}

TEST_CASE("with one visit each, a large study has the same figures in every scheme, and no drift") {
  RandomStream random(5);
  RepeatedStudy study{.series = {{}}};
  for (int subject = 0; subject < 2 * 46'341; ++subject) {
    study.series[0].histories.push_back(subject % 2 == 0
                                            ? MarkerHistory{.progression_free = {random.normal()}}
                                            : MarkerHistory{.at_progression = 1 + random.normal()});
  }
  const RepeatedAuc result = repeated_auc(study, {}, serial);
  const AreaEstimate& by_visit = result.schemes[WeightScheme::visit].full[0];
  CHECK(estimate(by_visit) == Near{0.7602, 0.005});
  CHECK(se(by_visit) / by_visit.se_influence.value_or(0) == Near{1, 1e-4});
  CHECK(se(result.schemes[WeightScheme::optimal].full[0]) == Near{se(by_visit), 1e-10});
  CHECK(!result.drift_found);
}

TEST_CASE("a perfect marker gets reasons in place of intervals, and no optimal weights") {
  RepeatedStudy study{.series = {{}}};
  for (const double x : {1, 2, 3, 4}) study.series[0].histories.push_back({"", {x, x / 2}, 10 + x});
  const RepeatedAuc result = repeated_auc(study, {}, serial);
  CHECK(!result.optimal_found);
  for (const SchemeResult& scheme : result.schemes.items) {
    CHECK(estimate(scheme.full[0]) == 1);
    CHECK(!scheme.full[0].figure.lower);
    CHECK(!scheme.partial[0].figure.reason.empty());
  }
  study.series[0].histories.resize(2);
  CHECK(mentions(refusal([&] { repeated_auc(study, {}, serial); }), "At least 3"));
}

TEST_CASE("planned efficiencies for two matched groups are those found by simulating 40,000 pairs") {
  struct Cell {
    double within, between, incidence, visit, subject;
  };
  for (const Cell& cell : std::vector<Cell>{{0, 0, 0.1, 1.00, 1.01},
                                            {0, 0, 0.3, 1.00, 1.04},
                                            {0, 0, 0.8, 1.00, 1.09},
                                            {0.5, 0.5, 0.1, 1.27, 1.25},
                                            {0.5, 0.5, 0.3, 1.26, 1.22},
                                            {0.5, 0.5, 0.8, 1.17, 1.10},
                                            {0.9, 0, 0.1, 1.78, 1.72},
                                            {0.9, 0, 0.3, 1.72, 1.55},
                                            {0.9, 0, 0.8, 1.46, 1.15},
                                            {0.9, 0.9, 0.1, 1.83, 1.77},
                                            {0.9, 0.9, 0.3, 2.01, 1.79},
                                            {0.9, 0.9, 0.8, 2.27, 1.63}}) {
    const StudyPlan plan =
        plan_study({.within = cell.within, .between = cell.between, .incidence = cell.incidence});
    CHECK(plan.efficiency_of_optimal[WeightScheme::visit] / cell.visit == Near{1, 0.03});
    CHECK(plan.efficiency_of_optimal[WeightScheme::subject] / cell.subject == Near{1, 0.03});
  }
}

TEST_CASE("the planned standard errors for two markers are those of a large simulated study") {
  RandomStream random(6);
  RepeatedStudy study{RepeatedDesign::paired, {{}, {}}};
  const auto correlated_pair = [&](double variance) {
    const double first = random.normal();
    return Eigen::Vector2d(std::sqrt(variance) * Eigen::Vector2d(first, 0.6 * first + 0.8 * random.normal()));
  };
  const Eigen::Vector2d shifts(1.19023, 0.74161);  // For areas of 0.8 and 0.7.
  for (int subject = 0; subject < 40'000; ++subject) {
    const Eigen::Vector2d level = correlated_pair(0.7);
    const bool progresses = random.uniform() < 0.4;
    for (MarkerSeries& series : study.series) series.histories.emplace_back();
    for (std::size_t left = 1 + random.below(6); left > 0; --left) {
      const Eigen::Vector2d values = level + correlated_pair(0.3);
      for (Index s = 0; s < 2; ++s) {
        MarkerHistory& history = study.series[s].histories.back();
        if (progresses && left == 1) history.at_progression = values[s] + shifts[s];
        if (!history.at_progression) history.progression_free.push_back(values[s]);
      }
    }
  }
  const RepeatedAuc result = repeated_auc(study, {.jackknife = OptimalJackknife::none}, serial);
  const StudyPlan plan = plan_study({RepeatedDesign::paired, 0.7, 0.6, 0.4, {0.8, 0.7}, 6, 40'000});
  for (const WeightScheme scheme : weight_schemes)
    CHECK(result.schemes[scheme].full.back().se_influence.value_or(0) / plan.se[scheme] == Near{1, 0.02});
}

TEST_CASE("a planned study of one visit each and no signal has the Mann-Whitney variance") {
  const StudyPlan plan = plan_study({.incidence = 0.25, .aucs = {0.5}, .visits = 1, .subjects = 400});
  for (const double each : plan.se.items) CHECK(each == Near{std::sqrt((1.0 / 100 + 1.0 / 300) / 12)});
}

}  // namespace rocsmith::testing
