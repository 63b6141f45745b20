#include <rapidcheck.h>

#include <numeric>

#include "fitting.hpp"
#include "roc/bootstrap.hpp"
#include "roc/intervals.hpp"
#include "roc/measures.hpp"
#include "roc/spread.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "rocsmith/validate/marker_table.hpp"

namespace rocsmith::testing {
namespace {

using Numbers = std::vector<double>;

Scores scores_of(const Sample& sample, Index j = 0) {
  return Scores::split(column(sample.markers(), j), sample.cases(), sample.weights());
}

Numbers counting(int from, int count) {
  Numbers values(count);
  std::iota(values.begin(), values.end(), from);
  return values;
}

TEST_CASE("areas, DeLong's inference and logistic tests match R, with ties") {
  const nlohmann::json expected = reference("roc");
  const Sample sample = reference_sample();
  MarkerTableOptions options;
  options.target.fpf = 0.13;
  const MarkerTable table = marker_table(sample, options, serial);
  for (Index j = 0; j < 4; ++j) {
    const nlohmann::json& r = expected["markers"][j];
    const Scores scores = scores_of(sample, j);
    CHECK(auc(scores) == Near{r["auc"]});
    CHECK(partial_auc(scores, 0, 0.1) == Near{r["pauc"]});
    CHECK(partial_auc(scores, 0.05, 0.23) == Near{r["pauc_inner"]});
    CHECK(measure_of(Measure::pauc_sensitivity, {.sensitivity = 0.8}, scores) == Near{r["pauc_sensitivity"]});
    CHECK(youden_index(scores) == Near{r["youden"]});
    const MarkerRow& row = table.markers[j];
    CHECK(*row.p_rank / r["p_rank"].get<double>() == Near{1, 1e-9});
    CHECK(row.interpolated_tpf == Near{r["interpolated_tpf"]});
    CHECK(std::pow(*row.figures[0].se, 2) == Near{r["variance"]});
    CHECK(*row.figures[0].lower == Near{r["interval"][0], 1e-10});
    CHECK(*row.figures[0].upper == Near{r["interval"][1], 1e-10});
    CHECK(*row.logistic.estimate == Near{r["logistic"][0], 1e-8});
    CHECK(*row.logistic.p == Near{r["logistic"][2], 1e-6});
  }
  CHECK(standardised_partial_auc(expected["markers"][0]["pauc_inner"], 0.05, 0.23) ==
        Near{expected["mcclish"]});
  for (std::size_t k = 0; k < 6; ++k)
    CHECK(*table.pairs[k].differences[0].p == Near{expected["paired_p"][k], 1e-10});
  CHECK(table.joint->chi_squared == Near{expected["joint"], 1e-9});
  CHECK(table.joint->degrees_of_freedom == 3);
}

TEST_CASE("adjustments, Wilson's interval and the exact test of a TPF match R") {
  const nlohmann::json expected = reference("roc");
  const Numbers p = expected["adjusted"]["none"];
  for (std::size_t k = 0; k < p.size(); ++k) {
    CHECK(holm_adjusted(p)[k] == Near{expected["adjusted"]["holm"][k]});
    CHECK(benjamini_hochberg_adjusted(p)[k] == Near{expected["adjusted"]["bh"][k]});
  }
  const Sample sample = one_marker(counting(1, 45), counting(0, 20));
  const Accuracy accuracy = accuracy_at(scores_of(sample), 9.5, Clusters(sample), 0.95, {});
  CHECK(*accuracy.sensitivity.lower == Near{expected["wilson"][0]});
  CHECK(*accuracy.sensitivity.upper == Near{expected["wilson"][1]});
  std::size_t k = 0;
  for (const double reached : {2, 9, 30}) {
    CHECK(p_against_chance(Measure::tpf, {}, reached / 45, 45, 70) /
              expected["hypergeometric"][k++].get<double>() ==
          Near{1, 1e-9});
  }
}

TEST_CASE("every measure is the same from scores, placements, weights and a tiny scale") {
  CHECK(rc::check([] {
    const auto values =
        rc::gen::nonEmpty(rc::gen::container<Numbers>(rc::gen::cast<double>(rc::gen::inRange(-6, 6))));
    const Numbers cases = *values;
    const Numbers controls = *values;
    const Sample sample = one_marker(cases, controls);
    double wins = 0;
    for (const double a : cases) {
      for (const double b : controls) wins += a > b ? 1 : a == b ? 0.5 : 0;
    }
    RC_ASSERT(std::abs(auc(scores_of(sample)) - wins / static_cast<double>(cases.size() * controls.size())) <
              1e-14);
    const OperatingRange range{0.3, 0.1, 0.7, 0.95};
    for (const std::string& name : measure_names()) {
      const Measure measure = measure_named(name);
      const double value = measure_of(measure, range, scores_of(sample));
      RC_ASSERT(std::abs(influence_on(measure, range, Ranking(scores_of(sample))).estimate - value) < 1e-12);
      RC_ASSERT(std::abs(measure_of(measure, range, scores_of(copied(sample, 3))) - value) < 1e-12);
      RC_ASSERT(measure_of(measure, range, scores_of(sample.with_values(sample.markers() * 1e-12))) == value);
    }
  }));
}

TEST_CASE("small cases that other tools get wrong") {
  CHECK(auc(scores_of(one_marker({2, 3}, {2}))) == 0.75);
  CHECK(auc(scores_of(one_marker({3, 2}, {2}))) == 0.75);
  CHECK(auc(scores_of(one_marker(counting(46'341, 46'341), counting(0, 46'341)))) == 1);
  CHECK(partial_auc(scores_of(one_marker({4, 2}, {3, 1})), 0, 0.2) == Near{0.1});

  const auto cutoff = [](const Sample& sample, CutoffRule rule) {
    return choose_cutoff(RocCurve(scores_of(sample)), rule);
  };
  CHECK(cutoff(one_marker({8.5}, counting(0, 10)), {CutoffRule::Kind::specificity, 0.9}).sensitivity == 1);
  CHECK(cutoff(one_marker({28.5}, counting(0, 30)), {CutoffRule::Kind::specificity, 0.95}).specificity ==
        Near{29.0 / 30});
  const Cutoff tie = cutoff(one_marker({2, 4}, {1, 3}), {});
  CHECK(tie.threshold == 3.5);
  CHECK(tie.equally_good == 2);
  const Sample overlap = one_marker({3, 5, 7, 8}, {1, 2, 4, 6});
  CHECK(cutoff(overlap, {CutoffRule::Kind::corner}).threshold == 4.5);
  CHECK(cutoff(overlap, {CutoffRule::Kind::cost, 5}).threshold == 2.5);
  CHECK(cutoff(overlap, {CutoffRule::Kind::sensitivity, 0.75}).threshold == 4.5);
}

TEST_CASE("no interval has zero width") {
  const MarkerRow perfect =
      marker_table(one_marker(counting(10, 10), counting(0, 10)), {}, serial).markers[0];
  for (const Estimate& figure :
       {perfect.figures[0], perfect.figures[1], perfect.figures[2], perfect.accuracy.sensitivity})
    CHECK(*figure.lower < 0.7 * *figure.upper);
  CHECK(*perfect.figures[0].p < 0.001);
  const Estimate lone = marker_table(one_marker({4.5}, counting(0, 10)), {}, serial).markers[0].figures[0];
  CHECK_FALSE(lone.lower);
  CHECK(mentions(lone.reason, "two subjects"));
}

TEST_CASE("among many useless markers of few subjects, Holm seldom finds one") {
  RandomStream random(8);
  int adjusted = 0;
  int by_delong_alone = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const MarkerTable table = marker_table(normal_sample(random, 12, 12, 200, 0), {}, serial);
    const auto any = [&](auto test) { return std::ranges::any_of(table.markers, test) ? 1 : 0; };
    adjusted += any([](const MarkerRow& row) { return *row.p_holm[0] < 0.05; });
    by_delong_alone += any([](const MarkerRow& row) {
      const Estimate& auc = row.figures[0];
      return auc.se && two_sided_p((*auc.estimate - 0.5) / *auc.se) < 0.05 / 200;
    });
  }
  CHECK(adjusted <= 4);
  CHECK(by_delong_alone >= 16);
}

TEST_CASE("predictive values follow the stated prevalence, and need one") {
  const Sample sample = one_marker(counting(8, 10), counting(0, 10));
  CHECK(*accuracy_at(scores_of(sample), 8.5, Clusters(sample), 0.95, Population{0.01})
             .positive_value->estimate == Near{1.0 / 12});
  CHECK_FALSE(accuracy_at(scores_of(sample), 8.5, Clusters(sample), 0.95, {}).positive_value);
}

TEST_CASE("an assured threshold holds as often as it says") {
  CHECK(chance_of_shortfall(0.95, 100, 5) == Near{0.616, 1e-3});
  CHECK(controls_to_assure(0.95, 0.95) == 59);
  const CutoffPlan plan{{CutoffRule::Kind::specificity, 0.9}, 0.8};
  RandomStream random(1);
  int short_of_it = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vector controls = Vector::NullaryExpr(80, [&] { return random.uniform(); });
    short_of_it += assured_threshold(plan, view(controls)) < 0.9 ? 1 : 0;
  }
  CHECK(short_of_it < 400);
  CHECK(short_of_it > 100);
}

TEST_CASE("copying every row under its subject changes no estimate or interval") {
  const Sample sample = reference_sample();
  const MarkerTable once = marker_table(sample, {}, serial);
  const MarkerTable five = marker_table(copied(sample, 5), {}, serial);
  for (std::size_t j = 0; j < 4; ++j) {
    for (std::size_t m = 0; m < 3; ++m) {
      CHECK(*five.markers[j].figures[m].estimate == Near{*once.markers[j].figures[m].estimate});
      CHECK(*five.markers[j].figures[m].lower == Near{*once.markers[j].figures[m].lower, 1e-9});
    }
    CHECK(five.markers[j].case_median == once.markers[j].case_median);
  }
}

TEST_CASE("standard errors agree with the spread over samples, with correlated rows in mixed clusters") {
  constexpr Index sets = 150;
  RandomStream random(3);
  std::vector<Index> labels(4 * sets);
  for (Index row = 0; row < 4 * sets; ++row) labels[row] = row % sets;
  const OperatingRange range{0.25, 0.05, 0.7, 1};
  const std::vector measures{Measure::auc, Measure::pauc, Measure::tpf, Measure::pauc_sensitivity};
  Matrix estimates(300, 4);
  Vector mean_se = Vector::Zero(4);
  for (Index trial = 0; trial < estimates.rows(); ++trial) {
    const Vector shared = Vector::NullaryExpr(sets, [&] { return random.normal(); });
    const Vector x = Vector::NullaryExpr(4 * sets, [&](Index row) {
      return shared[row % sets] + 0.5 * random.normal() + (row < sets ? 1 : 0);
    });
    const Sample sample = sample_of(x, sets, {{}, labels});
    for (Index m = 0; m < 4; ++m) {
      const Influence influence = influence_on(measures[m], range, Ranking(scores_of(sample)));
      estimates(trial, m) = influence.estimate;
      mean_se[m] += standard_error(influence.of_row, sets, Clusters(sample)) / 300;
    }
  }
  for (Index m = 0; m < 4; ++m) CHECK(mean_se[m] / moments(column(estimates, m)).sd == Near{1.03, 0.17});
}

TEST_CASE("a bootstrap replicate equals the measure of the resampled rows") {
  const OperatingRange range{0.3, 0.1, 0.7, 0.95};
  std::vector<Measure> measures;
  for (const std::string& name : measure_names()) measures.push_back(measure_named(name));
  for (const Sample& sample : {reference_sample(), copied(reference_sample(), 2)}) {
    const Clusters clusters(sample);
    const std::vector<Matrix> values =
        bootstrap({Ranking(scores_of(sample, 0)), Ranking(scores_of(sample, 1))}, clusters, measures, range,
                  30, RandomStream(1), serial);
    for (int k = 0; k < 30; ++k) {
      const Sample resample = sample.with_rows(clusters.resampled_rows(RandomStream(1).fork(k)));
      for (std::size_t m = 0; m < measures.size(); ++m) {
        for (const Index j : {0, 1})
          CHECK(values[m](k, j) == Near{measure_of(measures[m], range, scores_of(resample, j))});
      }
    }
  }
}

TEST_CASE("tests against chance hold their level on noise, also when directions are learned") {
  RandomStream random(4);
  const Sample noise = normal_sample(random, 40, 60, 1500, 0);
  for (const bool learn : {false, true}) {
    MarkerTableOptions options;
    options.learn_direction = learn;
    const MarkerTable table = marker_table(noise, options, serial);
    for (std::size_t m = 0; m < 3; ++m) {
      const auto rejected = std::ranges::count_if(
          table.markers, [&](const MarkerRow& row) { return *row.figures[m].p < 0.05; });
      CHECK(rejected < 105);
      CHECK(rejected > 20);
    }
  }
}

}  // namespace
}  // namespace rocsmith::testing
