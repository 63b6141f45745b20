#include <algorithm>

#include "rocsmith/survival/prognosis.hpp"
#include "support.hpp"

namespace rocsmith::testing {
namespace {

constexpr double tolerance = 1e-8;

SurvivalSample sample_in(const nlohmann::json& study) {
  SurvivalSample sample;
  for (std::size_t i = 0; i < study["time"].size(); ++i)
    sample.subjects.push_back({study["time"][i], study["event"][i] == 1, study["marker"][i]});
  return sample;
}

void check_same(std::optional<double> actual, const nlohmann::json& expected) {
  REQUIRE(actual.has_value() == !expected.is_null());
  if (actual) CHECK(*actual == Near{expected, tolerance});
}

void check_curve(const KaplanMeier& curve, const nlohmann::json& expected) {
  REQUIRE(curve.steps().size() == expected["time"].size());
  for (std::size_t i = 0; i < curve.steps().size(); ++i) {
    const KaplanMeier::Step& step = curve.steps()[i];
    CHECK(step.time == expected["time"][i]);
    CHECK(step.at_risk == expected["at_risk"][i]);
    CHECK(step.events == expected["events"][i]);
    CHECK(step.censored == expected["censored"][i]);
    check_same(step.survival.estimate, expected["survival"][i]);
    if (step.survival.estimate == 1) continue;  // R gives an interval of no width here.
    check_same(step.survival.se, expected["se"][i]);
    check_same(step.survival.lower, expected["lower"][i]);
    check_same(step.survival.upper, expected["upper"][i]);
  }
  check_same(curve.median().estimate, expected["median"][0]);
  check_same(curve.median().lower, expected["median"][1]);
  check_same(curve.median().upper, expected["median"][2]);
}

SurvivalSample noise(RandomStream& random, std::size_t subjects) {
  SurvivalSample sample;
  for (std::size_t i = 0; i < subjects; ++i)
    sample.subjects.push_back({random.uniform(), random.uniform() < 0.7, random.normal()});
  return sample;
}

}  // namespace

TEST_CASE("Kaplan-Meier, log-rank and Cox match R's survival package") {
  const nlohmann::json expected = reference("survival");
  REQUIRE(expected["studies"].size() == 4);
  for (const auto& study : expected["studies"]) {
    CAPTURE(study["name"]);
    const Prognosis result =
        prognosis(sample_in(study),
                  {.cutoff = study["cutoff"].get<double>(), .level = study["level"].get<double>()}, serial);
    check_same(result.hazard_ratio.estimate, study["hazard_ratio"][0]);
    check_same(result.hazard_ratio.lower, study["hazard_ratio"][1]);
    check_same(result.hazard_ratio.upper, study["hazard_ratio"][2]);
    check_same(result.hazard_ratio.p, study["wald_p"]);
    check_same(result.log_hazard_ratio.se, study["se_of_log"]);
    check_same(result.log_rank.chi_square, study["chi_square"]);
    CHECK(result.log_rank.p.value_or(0) / study["log_rank_p"].get<double>() == Near{1, tolerance});
    for (std::size_t side = 0; side < 2; ++side) {
      check_same(result.log_rank.expected.at(side), study["expected"][side]);
      check_curve(result.curves.at(side), study["curves"][side]);
    }
  }
}

TEST_CASE("the chosen cut-off is the one that R's martingale residuals pick") {
  const nlohmann::json expected = reference("survival");
  const Prognosis result = prognosis(sample_in(expected["studies"][0]), {}, serial);
  const CutoffSearch search = result.search.value_or(CutoffSearch{});
  CHECK(result.cutoff == expected["pbcseq_search"]["cutoff"]);
  CHECK(search.candidates == expected["pbcseq_search"]["candidates"]);
  CHECK(search.statistic == Near{expected["pbcseq_search"]["statistic"], tolerance});
  CHECK(result.log_rank.p == 1e-4);
  CHECK(result.hazard_ratio.lower < result.unadjusted_hazard_ratio.lower);
  CHECK(!result.hazard_ratio.p);
}

TEST_CASE("the search's p-value is that of all the permutations") {
  SurvivalSample sample;
  for (const double marker : {6, 7, 4, 1, 5, 2, 3})
    sample.subjects.push_back({static_cast<double>(sample.subjects.size()), marker != 4, marker});
  const CutoffSearch search = prognosis(sample, {}, serial).search.value_or(CutoffSearch{});
  std::vector<double> scores;
  double hazard = 0;
  for (const FollowedSubject& subject : sample.subjects) {
    const double event = subject.event ? 1 : 0;
    hazard += event / (7 - subject.time);
    scores.push_back(event - hazard);
  }
  const double variance = as_vector(scores).squaredNorm() / 6;
  std::ranges::sort(scores);
  double as_large = 0;
  double all = 0;
  do {
    double best = 0;
    for (int below = 1; below < 7; ++below)
      best = std::max(best, std::abs(as_vector(scores).head(below).sum()) /
                                std::sqrt(variance * below * (7 - below) / 7));
    as_large += best >= search.statistic - 1e-9 ? 1 : 0;
    ++all;
  } while (std::ranges::next_permutation(scores).found);
  CHECK(search.p == Near{as_large / all, 0.02});
}

TEST_CASE("on pure noise a chosen cut-off is significant 5% of the time, not the third of it that it seems") {
  RandomStream random(3);
  int adjusted = 0;
  int unadjusted = 0;
  int excludes_one = 0;
  for (int study = 0; study < 300; ++study) {
    const Prognosis result = prognosis(noise(random, 50), {}, serial);
    adjusted += result.log_rank.p < 0.05 ? 1 : 0;
    unadjusted += result.unadjusted_log_rank_p < 0.05 ? 1 : 0;
    excludes_one += result.hazard_ratio.lower > 1 || result.hazard_ratio.upper.value_or(1) < 1 ? 1 : 0;
  }
  CHECK(adjusted == Near{15, 10});
  CHECK(excludes_one <= 30);
  CHECK(unadjusted > 75);
}

TEST_CASE("prognosis depends on neither the threads, the order of the rows, nor the units of time") {
  RandomStream random(4);
  SurvivalSample sample = noise(random, 80);
  const Prognosis before = prognosis(sample, {}, serial);
  random.shuffle(sample.subjects);
  for (FollowedSubject& subject : sample.subjects) subject.time *= 1e-9;
  const Prognosis after = prognosis(sample, {}, Execution(2));
  CHECK(after.cutoff == before.cutoff);
  CHECK(after.log_rank.p == before.log_rank.p);
  CHECK(after.hazard_ratio.upper == before.hazard_ratio.upper);
}

TEST_CASE("a ratio that is 0 or infinite is a reason, not a number") {
  const SurvivalSample sample{.subjects = {{1, true, 5}, {2, true, 6}, {3, true, 1}, {4, false, 2}}};
  const Prognosis result = prognosis(sample, {.cutoff = 3}, serial);
  CHECK(!result.hazard_ratio.estimate);
  CHECK(mentions(result.hazard_ratio.reason, "infinite"));
  CHECK(result.log_rank.chi_square.value_or(0) == Near{49.0 / 17});
  CHECK(!result.curves[0].survival_at(5).estimate);
  CHECK(result.curves[1].survival_at(5).estimate == 0);
  CHECK(mentions(refusal([&] { prognosis(sample, {.cutoff = 6}, serial); }), "leaves one side empty"));
}

TEST_CASE("times that differ only by rounding are tied") {
  const SurvivalSample sample{.subjects = {{0.1 + 0.2, true, 1}, {0.3, false, 1}, {1, true, 2}}};
  CHECK(prognosis(sample, {.cutoff = 1}, serial).curves[0].survival_at(0.3).estimate == 0.5);
}

}  // namespace rocsmith::testing
