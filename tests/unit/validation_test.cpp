#include <set>

#include "fitting.hpp"
#include "roc/measures.hpp"
#include "rocsmith/validate/compare.hpp"
#include "rocsmith/validate/screen.hpp"

namespace rocsmith::testing {
namespace {

CompareOptions comparing(std::vector<std::string> methods, bool intervals = true) {
  CompareOptions options;
  options.method_names = std::move(methods);
  options.intervals = intervals;
  return options;
}

double pooled_auc(const Sample& sample, const CompareOptions& options) {
  return *compare(sample, options, serial).methods[0].pooled[0].estimate;
}

Sample noise_with_zeros(RandomStream& random, Index markers, double zeros) {
  return sample_of(Matrix::NullaryExpr(66, markers,
                                       [&] {
                                         return zeros == 0                 ? random.normal()
                                                : random.uniform() < zeros ? 0
                                                                           : std::exp(random.normal());
                                       }),
                   33);
}

TEST_CASE("pooled AUC on noise averages one half, also when most values are zero") {
  for (const auto& [method, markers, zeros] : {std::tuple("logistic", 5, 0.0),
                                               {"logistic", 5, 0.7},
                                               {"logistic", 1, 0.7},
                                               {"logistic", 1, 0.4},
                                               {"best-marker", 5, 0.7},
                                               {"auc", 2, 0.7},
                                               {"smooth-auc", 3, 0.7}}) {
    const std::string name = method;
    const double share = zeros;
    RandomStream random(markers);
    double sum = 0;
    for (int trial = 0; trial < 500; ++trial)
      sum += pooled_auc(noise_with_zeros(random, markers, zeros), comparing({name}, false));
    INFO(name, " with zeros ", share);
    CHECK(sum / 500 == Near{0.5, 0.015});
  }
}

TEST_CASE("one ordinal marker pools to its own AUC") {
  RandomStream random(1);
  const Sample sample = sample_of(normal_sample(random, 40, 40, 1, 1.5).markers().array().round(), 40);
  CHECK(pooled_auc(sample, comparing({"logistic"})) ==
        Near{auc(Scores::split(column(sample.markers(), 0), 40))});
}

TEST_CASE("choosing five of a thousand noise markers inside the folds finds nothing") {
  RandomStream random(2);
  const FoldOptions five_folds{5, {}, {}};
  MethodOptions options;
  options.panel.max_markers = 5;
  const Recipe recipe = make_recipe("logistic", {}, options, 1000);
  double sum = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Sample sample = normal_sample(random, 30, 30, 1000, 0);
    sum +=
        cross_validate(sample, recipe, plan_folds(sample, five_folds, trial), serial).pooled({}, sample)[0];
  }
  CHECK(sum / 100 == Near{0.5, 0.02});
}

TEST_CASE("changing held-out rows never changes that fold's fit") {
  RandomStream random(3);
  const Sample sample = sample_of(normal_sample(random, 30, 30, 6).markers().array().exp(), 30);
  const std::vector<int> folds = Clusters(sample).folds(5, random);
  Matrix changed = sample.markers();
  const std::vector<Index> inside = rows_in_fold(folds, 0, true);
  for (const Index row : std::span(inside).subspan(1)) changed.row(row) *= 1e-3;
  MethodOptions options;
  options.panel.max_markers = 3;
  options.impute_median = true;
  for (const std::string method : {"auto", "forest", "smooth-tpf"}) {
    const Recipe recipe = make_recipe(method, {}, options, 6);
    const Trained before = train(sample, folds, 0, recipe, serial);
    const Trained after = train(sample.with_values(changed), folds, 0, recipe, serial);
    CHECK(before.markers == after.markers);
    CHECK(before.scores[inside[0]] == after.scores[inside[0]]);
    CHECK(before.threshold == after.threshold);
  }
}

TEST_CASE("folds are stratified, keep clusters whole, and are refused when too many") {
  std::vector<Index> labels(60);
  for (Index row = 0; row < 60; ++row) labels[row] = row < 10 ? row : (row - 10) / 2;
  const std::vector<int> folds = Clusters(60, 10, labels).folds(5, RandomStream(1));
  std::set<std::pair<Index, int>> memberships;
  for (Index row = 0; row < 60; ++row) memberships.emplace(labels[row], folds[row]);
  CHECK(memberships.size() == 25);
  for (int fold = 0; fold < 5; ++fold) CHECK(std::count(folds.begin(), folds.begin() + 10, fold) == 2);
  CHECK(mentions(refusal([] { static_cast<void>(Clusters(30, 4, {}).folds(5, RandomStream(1))); }),
                 "--folds 4"));
}

TEST_CASE("neither threads, other methods nor copied rows change a method's result") {
  RandomStream random(4);
  const Sample sample = normal_sample(random, 40, 40, 5);
  const Comparison all =
      compare(sample, comparing({"auto", "forest", "tpf", "smooth-auc", "logistic"}), Execution(2));
  const auto as_often = [&](const std::string& name) {
    CompareOptions options = comparing({name});
    options.folds.repeats = all.plan.repeats.size();
    return options;
  };
  for (const MethodResult& method : all.methods) {
    INFO(method.name);
    const MethodResult alone = compare(sample, as_often(method.name), serial).methods[0];
    CHECK(alone.validation.repeats[0].pooled == method.validation.repeats[0].pooled);
    CHECK(alone.pooled[0].lower == method.pooled[0].lower);
  }
  const Estimate five = compare(copied(sample, 5), as_often("logistic"), serial).methods[0].pooled[0];
  CHECK(*five.estimate == Near{*all.methods.back().pooled[0].estimate});
  CHECK(*five.lower == Near{*all.methods.back().pooled[0].lower, 1e-9});
}

TEST_CASE("a hundred repeats do not shrink the interval, and small folds have no average TPF") {
  RandomStream random(5);
  const Sample sample = normal_sample(random, 33, 33, 4);
  CompareOptions options = comparing({"logistic"});
  const MethodResult once = compare(sample, options, serial).methods[0];
  options.folds.repeats = 100;
  CHECK(*compare(sample, options, serial).methods[0].pooled[0].se > 0.8 * *once.pooled[0].se);
  CHECK(once.validation.averaged[0].estimate);
  CHECK(mentions(once.validation.averaged[2].reason, "too few to resolve"));
}

TEST_CASE("on noise the intervals cover, the winner is corrected, and Youden's index is not inflated") {
  RandomStream random(6);
  CompareOptions options = comparing({"logistic", "best-marker", "auc:sequential", "youden:sequential"});
  options.folds.folds = 5;
  options.folds.repeats = 1;
  constexpr int trials = 150;
  Eigen::Array4d sums = Eigen::Array4d::Zero();
  for (int trial = 0; trial < trials; ++trial) {
    const Comparison result = compare(normal_sample(random, 30, 30, 3, 0), options, serial);
    const Estimate& first = result.methods[0].pooled[0];
    sums += Eigen::Array4d(*first.lower < 0.5 && *first.upper > 0.5 ? 1 : 0,
                           *result.methods[result.winner].pooled[0].estimate,
                           *result.winner_corrected.estimate, *result.methods[3].pooled[3].estimate);
  }
  sums /= trials;
  CHECK(sums[0] > 0.9);
  CHECK(sums[2] < sums[1] - 0.02);
  CHECK(sums[2] == Near{0.5, 0.02});
  CHECK(sums[3] == Near{0, 0.035});
}

TEST_CASE("on noise the best marker's interval covers, though the folds agree on a lucky marker") {
  RandomStream random(16);
  int covered = 0;
  int false_alarms = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Comparison result =
        compare(normal_sample(random, 50, 50, 5, 0), comparing({"best-marker"}), serial);
    const Estimate& auc = result.methods[0].pooled[0];
    covered += auc.lower < 0.5 && auc.upper > 0.5 ? 1 : 0;
    false_alarms += result.beats_chance ? 1 : 0;
  }
  CHECK(covered >= 276);
  CHECK(false_alarms <= 12);
}

TEST_CASE("the folds are repeated until the seed moves an estimate by about a fifth of its error") {
  RandomStream random(17);
  const Sample normal = normal_sample(random, 20, 45, 8);
  const Sample sample = normal.with_values(normal.markers().array().exp());
  CompareOptions options = comparing({"logistic"});
  Eigen::ArrayXXd runs(40, 3);
  for (Index seed = 0; seed < runs.rows(); ++seed) {
    options.seed = seed;
    const MethodResult method = compare(sample, options, serial).methods[0];
    runs.row(seed) << *method.pooled[0].estimate, *method.pooled[0].se, *method.seed_sd;
  }
  const double sd = std::sqrt((runs.col(0) - runs.col(0).mean()).square().mean());
  CHECK(sd < 0.25 * runs.col(1).mean());
  CHECK(sd / runs.col(2).mean() == Near{1, 0.4});
}

TEST_CASE("whether to combine is a test of its own, however many methods there are") {
  RandomStream random(18);
  Matrix values = normal_sample(random, 150, 150, 6, 0).markers();
  values.topRows(150).array() += 0.7;
  const Sample sample = sample_of(values, 150);
  CompareOptions options = comparing({"best-marker", "logistic"});
  options.folds.repeats = 2;
  const Comparison two = compare(sample, options, serial);
  options.method_names = {"best-marker", "logistic", "lda", "ridge"};
  const Comparison four = compare(sample, options, serial);
  CHECK(mentions(four.verdict, "A panel (logistic) beats the best single marker"));
  CHECK(four.methods[0].p_holm == two.methods[0].p_holm);
  CHECK(four.methods[2].p_holm >= four.methods[2].difference[0].p);
}

TEST_CASE("verdicts, permutations and separated folds") {
  RandomStream random(7);
  Matrix values = normal_sample(random, 80, 80, 2, 0).markers();
  values.topRows(80) *= 4;  // No linear rule can use this, but a forest can.
  const Comparison ring = compare(sample_of(values, 80), comparing({"logistic", "lda", "forest"}), serial);
  CHECK(mentions(ring.verdict, "Better than logistic: forest"));
  CHECK(mentions(ring.verdict, "no detectable difference between logistic and lda"));

  CompareOptions options = comparing({"logistic", "best-marker"});
  options.permutations = 39;
  const Comparison clear = compare(normal_sample(random, 20, 20, 2, 9), options, serial);
  CHECK(*clear.permutation_p == 1.0 / 40);
  CHECK(any_mentions(clear.notes, "separation in 20 of 20 folds"));
  const Comparison noise = compare(normal_sample(random, 20, 20, 2, 0), options, serial);
  CHECK(*noise.permutation_p > 0.05);
  CHECK(mentions(noise.verdict, "No method is detectably better than chance"));
}

TEST_CASE("a screen that dismisses panels finds what fitting every one finds") {
  RandomStream random(8);
  const Sample sample = sample_of(normal_sample(random, 30, 40, 9).markers().array().round().max(0), 30);
  for (const auto& [method, size] : {std::pair("auc", 2),
                                     {"tpf", 2},
                                     {"pauc", 2},
                                     {"specificity", 2},
                                     {"youden", 2},
                                     {"logistic", 2},
                                     {"tpf", 3}}) {
    ScreenOptions options;
    options.method_names = {method};
    options.size = size;
    options.check_selection = false;
    options.top = 1000;
    const Screen all = screen(sample, options, serial);
    CHECK(all.panels.size() == (size == 2 ? 36 : 84));
    options.top = 4;
    const Screen top = screen(sample, options, Execution(2));
    for (std::size_t k = 0; k < 4; ++k) CHECK(top.panels[k].markers == all.panels[k].markers);
    CHECK(top.state.top[0].value == Near{fit_by(method, sample.with_markers(top.state.top[0].markers))
                                             .training[top.target.place_of(top.target.measure)],
                                         1e-11});
  }
}

TEST_CASE("the top panel of a screen of noise looks good, and its cross-validated figure does not") {
  RandomStream random(9);
  ScreenOptions options;
  options.folds.folds = 5;
  Eigen::Array2d sums = Eigen::Array2d::Zero();
  for (int trial = 0; trial < 40; ++trial) {
    const Screen result = screen(normal_sample(random, 25, 25, 12, 0), options, serial);
    sums += Eigen::Array2d(result.panels[0].methods[0].training[0], *result.selection[0].estimate) / 40;
  }
  CHECK(sums[0] > 0.68);
  CHECK(sums[1] == Near{0.5, 0.05});
}

TEST_CASE("the check of a cross-validated screen ranks the panels by cross-validation too") {
  RandomStream random(19);
  const Sample sample = normal_sample(random, 20, 20, 5, 0);
  ScreenOptions options;
  options.method_names = {"logistic"};
  options.cross_validate = true;
  options.folds.folds = 4;
  const Screen whole = screen(sample, options, serial);
  const FoldPlan plan = plan_folds(sample, options.folds, options.seed);
  options.check_selection = false;
  for (int fold = 0; fold < 4; ++fold) {
    const Sample training = sample.with_rows(rows_in_fold(plan.repeats[0], fold, false));
    const RankedPanel top = screen(training, options, serial).state.top[0];
    CHECK(whole.state.fold_best[fold][0].markers == top.markers);
    CHECK(whole.state.fold_best[fold][0].value == Near{top.value});
  }
}

TEST_CASE("a stop request ends the work, and errors are the same on any thread count") {
  RandomStream random(10);
  std::stop_source source;
  const Execution stopping(
      2, [&](std::string_view, std::size_t, std::size_t) { source.request_stop(); }, source.get_token());
  CHECK_THROWS_AS(compare(normal_sample(random, 30, 30, 3), {}, stopping), Cancelled);
  CHECK(refusal([] {
          Execution(2).for_each(100, [](std::size_t k) {
            if (k >= 7) throw InputError(std::to_string(k));
          });
        }) == "7");
}

TEST_CASE("pooling does not drift when some folds take logs") {
  RandomStream random(21);
  const Sample normal = normal_sample(random, 1000, 3000, 1, 2);
  const Sample sample = normal.with_values(normal.markers().array().exp());
  const std::vector<int> folds = Clusters(sample).folds(4, random);
  std::vector<Trained> fits;
  fits.reserve(4);
  for (int fold = 0; fold < 4; ++fold)
    fits.push_back({std::nullopt, (fold % 2 == 0 ? normal : sample).markers(), 0, {}});
  const Target target = resolve_target({{}, 0.01, {}, {}, {}});
  const double truth = target.of(by_class(sample, fits[0].scores));
  CHECK(hold_out(sample, folds, fits, target, Pooling::controls).value(Measure::tpf, target.range, sample) ==
        Near{truth, 0.02});
}

TEST_CASE("a TPF's interval reaches the step that a tied marker can really attain") {
  // One grade has an FPF just above 0.1, so the true TPF is that of the grade above it.
  const auto graded = [](const Sample& sample) {
    return sample.with_values((2 * sample.markers().array()).round().max(0));
  };
  RandomStream random(22);
  const Sample fresh = graded(normal_sample(random, 50'000, 50'000, 2, 1.2));
  CompareOptions options;
  options.target.fpf = 0.1;
  options.method_names = {"best-marker"};
  int covered = 0;
  for (int set = 0; set < 60; ++set) {
    const Comparison found = compare(graded(normal_sample(random, 150, 150, 2, 1.2)), options, serial);
    const double truth = found.target.of(by_class(fresh, found.methods[0].fit.value().model.scores(fresh)));
    const Estimate& figure = found.methods[0].pooled[found.target.place_of(Measure::tpf)];
    covered += figure.lower <= truth && truth <= figure.upper ? 1 : 0;
  }
  CHECK(covered >= 53);
}

}  // namespace
}  // namespace rocsmith::testing
