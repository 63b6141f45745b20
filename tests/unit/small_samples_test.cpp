#include "roc/intervals.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "roc/measures.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/validate/marker_table.hpp"
#include "support.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

/// Tango's statistic for a true difference, with the most likely share of losses found by trying many.
double tango_statistic(double gained, double lost, double subjects, double difference) {
  constexpr int steps = 200'000;
  const double least = std::max(0.0, -difference);
  const double greatest = (1 - difference) / 2;
  const auto term = [](double count, double share) { return count > 0 ? count * std::log(share) : 0; };
  double best = -HUGE_VAL;
  double best_loss = 0;
  for (int step = 0; step <= steps; ++step) {
    const double loss = std::lerp(least, greatest, static_cast<double>(step) / steps);
    const double likelihood = term(gained, loss + difference) + term(lost, loss) +
                              term(subjects - gained - lost, 1 - 2 * loss - difference);
    if (likelihood > best) best_loss = loss;
    best = std::fmax(best, likelihood);
  }
  return (gained - lost - subjects * difference) /
         std::sqrt(subjects * (2 * best_loss + difference * (1 - difference)));
}

}  // namespace

TEST_CASE("the exact rank test counts every way to choose the cases") {
  RandomStream random(1);
  for (const auto& [cases, controls] : {std::pair(2, 9), {3, 3}, {7, 5}, {8, 8}}) {
    const Sample sample = normal_sample(random, cases, controls, 1);
    std::vector<double> values(sample.markers().data(), sample.markers().data() + sample.rows());
    const Scores scores = Scores::split(values, cases);
    const double seen = std::abs(auc(scores) - 0.5);
    std::vector<int> is_case(values.size());
    std::fill(is_case.end() - cases, is_case.end(), 1);
    double ways = 0;
    double as_far = 0;
    do {
      std::array<std::vector<double>, 2> classes;
      for (std::size_t i = 0; i < values.size(); ++i) classes.at(is_case[i]).push_back(values[i]);
      ++ways;
      as_far += std::abs(auc({{classes[1]}, {classes[0]}}) - 0.5) > seen - 1e-9 ? 1 : 0;
    } while (std::next_permutation(is_case.begin(), is_case.end()));
    CHECK(rank_test(scores, RocCurve(scores), Clusters(sample)) == Near{as_far / ways});
  }
}

TEST_CASE("with few cases the AUC's interval covers, on noise and with signal") {
  constexpr int trials = 600;
  RandomStream random(2);
  for (const Index cases : {3, 5, 10, 19}) {
    for (const Index controls : {cases, Index{60}}) {
      for (const double shift : {0.0, 1.0, 2.0}) {
        const double truth = normal_cdf(shift / std::numbers::sqrt2);
        int misses = 0;
        for (int trial = 0; trial < trials; ++trial) {
          const Sample sample = normal_sample(random, cases, controls, 1, shift);
          const Estimate auc = marker_table(sample, {}, serial).markers[0].figures[0];
          misses += *auc.lower > truth || *auc.upper < truth ? 1 : 0;
        }
        CHECK_MESSAGE(misses <= 0.07 * trials, cases, " cases, ", controls, " controls, shift ", shift);
      }
    }
  }
}

TEST_CASE("the AUC's interval covers near 1, where DeLong's does not") {
  constexpr int trials = 1000;
  RandomStream random(4);
  for (const auto& [cases, shift] : {std::pair(20, 2.0), {30, 2.7}, {50, 3.3}}) {
    const double truth = normal_cdf(shift / std::numbers::sqrt2);
    int misses = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const Estimate auc =
          marker_table(normal_sample(random, cases, cases, 1, shift), {}, serial).markers[0].figures[0];
      misses += *auc.lower > truth || *auc.upper < truth ? 1 : 0;
    }
    CHECK(misses <= 0.07 * trials);
  }
}

TEST_CASE("Tango's limits are where his statistic reaches the critical value") {
  for (const auto& [gained, lost, subjects] : {std::array{0, 5, 12}, {7, 2, 30}, {0, 0, 9}, {1, 3, 200}}) {
    std::vector<double> gains(subjects + 1);
    std::fill_n(gains.begin(), gained, 1);
    std::fill_n(gains.begin() + gained, lost, -1);
    const Estimate figure =
        paired_calls(Scores::split(gains, subjects), true, Clusters(subjects + 1, subjects, {}), 0.95);
    CHECK(*figure.estimate == Near{static_cast<double>(gained - lost) / subjects});
    CHECK(tango_statistic(gained, lost, subjects, *figure.lower) == Near{1.959964, 1e-3});
    CHECK(tango_statistic(gained, lost, subjects, *figure.upper) == Near{-1.959964, 1e-3});
    if (gained == 7) CHECK(*figure.p == Near{2 * (1.0 + 9 + 36) / 512});
  }
}

TEST_CASE("an assured sensitivity falls short no more often than promised") {
  constexpr int trials = 2000;
  const CutoffPlan plan{{CutoffRule::Kind::sensitivity, 0.9}, 0.9};
  RandomStream random(3);
  int short_of_it = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> cases(65);
    for (double& x : cases) x = random.normal();
    short_of_it += 1 - normal_cdf(assured_threshold(plan, cases)) < 0.9 ? 1 : 0;
  }
  CHECK(short_of_it <= 0.1 * trials);
  CHECK(short_of_it >= 0.03 * trials);
}
