#include <boost/math/special_functions/erf.hpp>

#include "fitting.hpp"
#include "roc/measures.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/model.hpp"
#include "rocsmith/validate/evaluate.hpp"
#include "search/likelihood/logistic_regression.hpp"

namespace rocsmith::testing {
namespace {

double normal_cdf(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

void check_coefficients(const Model& model, const Sample& sample, const std::vector<double>& expected,
                        double tolerance) {
  CHECK(model.intercept == Near{expected[0], 100 * tolerance});  // One marker is near 1000.
  CHECK((coefficients_of(model, sample) - as_vector(expected).tail(sample.marker_count()))
            .cwiseAbs()
            .maxCoeff() < tolerance);
}

TEST_CASE("logistic, ridge, lasso and discriminant coefficients match R") {
  const nlohmann::json expected = reference("roc");
  const Sample sample = reference_sample();
  check_coefficients(fit_by("logistic", sample).model, sample, expected["glm"], 1e-10);
  check_coefficients(fit_by("logistic:lbfgs", sample).model, sample, expected["glm"], 1e-5);
  for (const nlohmann::json& glmnet : expected["glmnet"]) {
    const Sample table = reference_sample(std::ssize(glmnet["coefficients"]) - 1);
    FitOptions options = fitting("logistic");
    options.search.ridge = glmnet["ridge"].get<double>();
    options.search.lasso = glmnet["lasso"].get<double>();
    check_coefficients(fit_panel(table, options, serial).model, table, glmnet["coefficients"], 1e-7);
  }
  CHECK(coefficients_of(fit_by("lda", sample).model, sample)
            .normalized()
            .isApprox(as_vector(expected["lda"].get<std::vector<double>>()).normalized(), 1e-8));
}

TEST_CASE("each objective lands on the optimum of the binormal curve") {
  // Controls are standard normal; the cases have these means and SDs.
  const Eigen::Vector2d means(1.2, 0.9);
  const Eigen::Vector2d sds(2.5, 0.6);
  RandomStream random(1);
  const Sample sample = sample_of(
      Matrix::NullaryExpr(40'000, 2,
                          [&](Index i, Index j) {
                            return i < 20'000 ? means[j] + sds[j] * random.normal() : random.normal();
                          }),
      20'000);
  const auto truth = [&](Measure measure, double angle) {
    const Eigen::Vector2d w(std::cos(angle), std::sin(angle));
    const double shift = w.dot(means);
    const double spread = w.cwiseProduct(sds).norm();
    const RocWindow window = window_of(measure, {}).value_or(RocWindow{});
    double mean = 0;
    double youden = 0;
    for (int k = 0; k < 100; ++k) {
      const double fpf = std::lerp(window.from, window.to, (k + 0.5) / 100);
      const double z = -std::sqrt(2.0) * boost::math::erfc_inv(2 * fpf);
      const double tpf = window.mirrored ? normal_cdf(shift + spread * z) : normal_cdf((shift + z) / spread);
      mean += tpf / 100;
      youden = std::max(youden, tpf - fpf);
    }
    return measure == Measure::youden ? youden : mean;
  };
  for (const ObjectiveEntry& entry : built_in_objectives()) {
    if (!entry.measure) continue;
    INFO(entry.name);
    double best = 0;
    for (int step = -100; step < 200; ++step) best = std::max(best, truth(*entry.measure, step / 100.0));
    const Vector w = coefficients_of(fit_by(entry.name, sample).model, sample);
    CHECK(truth(*entry.measure, std::atan2(w[1], w[0])) ==
          Near{best, entry.measure == Measure::auc ? 2e-4 : 3e-3});
  }
  // The objectives differ enough here for that to be a test, and auto follows the target.
  FitOptions for_tpf;
  for_tpf.target.fpf = 0.1;
  const auto tpf_of = [&](const PanelFit& result) {
    return truth(Measure::tpf,
                 std::atan2(result.model.terms[1].coefficient, result.model.terms[0].coefficient));
  };
  for (const Sample& rows : {sample, sample_of(sample.markers().middleRows(19'000, 2000), 1000)}) {
    CHECK(tpf_of(fit_panel(rows, for_tpf, serial)) > tpf_of(fit_by("logistic", rows)) + 0.04);
  }
}

TEST_CASE("a smooth fit of two markers reaches the best of a fine grid, also with ties") {
  for (int table = 0; table < 6; ++table) {
    RandomStream random = RandomStream(12).fork(table);
    Sample sample = normal_sample(random, 60, 90, 2);
    if (table % 2 == 1) sample = sample.with_values((2 * sample.markers()).array().round().max(0));
    for (const std::string objective : {"smooth-auc", "smooth-pauc", "smooth-tpf"}) {
      INFO("table ", table, ", ", objective);
      FitOptions grid = fitting(objective + ":grid");
      grid.search.grid_points = 2000;
      CHECK(fit_by(objective, sample).value >= fit_panel(sample, grid, serial).value - 1e-7);
    }
  }
}

TEST_CASE("separation is named, and an outlier is not mistaken for it") {
  const PanelFit complete = fit_by("logistic", one_marker({3, 4, 5}, {0, 1, 2}));
  CHECK(complete.search.separation == Separation::complete);
  CHECK(any_mentions(complete.notes, "Complete separation"));
  CHECK(complete.model.terms[0].coefficient < 5);
  CHECK(fit_by("logistic", one_marker({2, 4, 5}, {0, 1, 2})).search.separation == Separation::quasi_complete);

  const PanelFit plain = fit_by("logistic", one_marker({1, 3, 4, 5}, {0, 1, 2, 3.5}));
  const PanelFit beside_outlier = fit_by("logistic", one_marker({1, 3, 4, 5, 1e12}, {0, 1, 2, 3.5}));
  CHECK(beside_outlier.search.separation == Separation::none);
  CHECK(beside_outlier.model.terms[0].coefficient == Near{plain.model.terms[0].coefficient, 1e-6});
}

TEST_CASE("constant, repeated and too many markers give a fit and a note") {
  RandomStream random(2);
  Matrix values = normal_sample(random, 30, 30, 5).markers();
  values.col(1).setConstant(0.1);
  values.col(3) = 2 - 3 * values.col(0).array();
  values.col(4) = values.col(0) + values.col(2);
  for (const std::string method : {"auc", "smooth-tpf", "logistic", "auto", "lda", "lasso"}) {
    INFO(method);
    const PanelFit result = fit_by(method, sample_of(values, 30));
    CHECK(any_mentions(result.notes, "constant: m2"));
    CHECK(any_mentions(result.notes, "m4 (as m1)"));
    CHECK(result.training[0] > 0.65);
    const PanelFit wide = fit_by(method, normal_sample(random, 10, 10, 60));
    CHECK(any_mentions(wide.notes, "more markers than subjects"));
    CHECK(wide.training[0] > 0.7);
  }
  CHECK(any_mentions(fit_by("logistic", sample_of(values, 30)).notes, "combination of earlier markers: m5"));
  CHECK(mentions(refusal([] { fit_by("auc", one_marker({1, 1}, {1})); }), "constant"));
}

TEST_CASE("neighbouring doubles are told apart by the stored threshold") {
  const Sample sample = one_marker({std::nextafter(1.0, 2)}, {1});
  for (const std::string method : {"auc", "smooth-auc", "auto"}) {
    const Model model = parse_model(write_model(fit_by(method, sample).model), "");
    CHECK(model.calls_case(model.scores(sample)[0]));
    CHECK_FALSE(model.calls_case(model.scores(sample)[1]));
  }
}

TEST_CASE("an outlier does not sway a smooth fit") {
  RandomStream random(3);
  const Sample clean = normal_sample(random, 150, 150, 3);
  Matrix values = clean.markers();
  values(200, 0) = 1e12;
  const auto direction = [&](const Sample& sample) {
    return Vector(coefficients_of(fit_by("smooth-auc", sample).model, sample).normalized());
  };
  CHECK(direction(clean.with_values(values)).dot(direction(clean)) > 0.99);
}

TEST_CASE("logs, zeros and missing values follow rules that the model file keeps") {
  RandomStream random(4);
  Matrix values = (1.5 * normal_sample(random, 100, 100, 2).markers()).array().exp();
  values(150, 0) = 0;
  values(3, 1) = missing_value;
  const Sample sample = sample_of(values, 100);
  FitOptions options = fitting("auto(transform=log)");
  CHECK(mentions(refusal([&] { fit_panel(sample, options, serial); }), "--missing median"));
  options.impute_median = true;
  const PanelFit result = fit_panel(sample, options, serial);
  const Model model = parse_model(write_model(result.model), "");
  CHECK(model.scores(sample) == result.scores);
  CHECK(write_model(model) == write_model(result.model));
  const double floor = (values.col(0).array() > 0).select(values.col(0), 1e9).minCoeff() / 2;
  CHECK(result.scores[150] == Near{model.terms[0].coefficient * std::log(floor) +
                                   model.terms[1].coefficient * std::log(values(150, 1))});
  CHECK(result.scores[3] == Near{model.terms[0].coefficient * std::log(values(3, 0)) +
                                 model.terms[1].coefficient * std::log(*model.terms[1].rule.if_missing)});
  options.transform = "log";
  CHECK(mentions(refusal([&] { fit_panel(normal_sample(random, 9, 9, 2), options, serial); }), "negative"));
}

TEST_CASE("small panels keep what they must, with the signs allowed") {
  RandomStream random(5);
  Matrix values = normal_sample(random, 150, 150, 8).markers();
  values.topLeftCorner(150, 2).array() += 0.7;
  const Sample sample = sample_of(values, 150);
  for (const std::string method : {"auto", "logistic", "auc", "smooth-tpf", "lasso", "lda"}) {
    INFO(method);
    FitOptions options = fitting(method);
    options.panel = {3, {"m8"}, {}, {}};
    CHECK(list_of(fit_panel(sample, options, serial).model.markers()) == "m1, m2, m8");
    options.panel = {{}, {}, {"m1"}, {"m2"}};
    const Vector coefficients = coefficients_of(fit_panel(sample, options, serial).model, sample);
    CHECK(coefficients[0] > 0);
    CHECK(coefficients[1] == 0);
  }
}

TEST_CASE("a lasso penalty on a smooth objective drops markers, and a ridge penalty shrinks opposed ones") {
  RandomStream random(6);
  Matrix values = normal_sample(random, 200, 200, 8).markers();
  FitOptions options = fitting("smooth-auc");
  options.search.lasso = 0.06;
  const std::vector<std::string> used = fit_panel(sample_of(values, 200), options, serial).model.markers();
  CHECK(used.size() < 6);
  CHECK(used.at(0) == "m1");

  values.col(7) = values.col(0) + 0.1 * values.col(1);
  values.col(1) = values.col(6).reverse();
  options.search = {};
  const auto opposition = [&] {
    return standardised_coefficients(fit_panel(sample_of(values, 200), options, serial))[0];
  };
  CHECK(opposition() < -0.3);
  options.search.ridge = 0.1;
  CHECK(opposition() > 0);
}

TEST_CASE("approximate leave-one-out is close to the real thing, by row and by subject") {
  RandomStream random(7);
  const Sample sample = normal_sample(random, 40, 40, 10);
  const Design design(sample);
  const TunedFit tuned = tuned_ridge(design, serial);
  for (const Index row : {0, 17, 60}) {
    std::vector<int> folds(80);
    folds[row] = 1;
    const Solution without = fit_ridge(design.with_rows(rows_in_fold(folds, 1, false)),
                                       tuned.solution.chosen.at("ridge") * 79 / 78, serial);
    CHECK(tuned.held_out[row] ==
          Near{without.intercept + design.values().row(row).dot(without.weights), 0.01});
  }
  for (const int copies : {3, 15})
    CHECK(tuned_ridge(Design(copied(sample, copies)), serial).held_out_likelihood ==
          Near{tuned.held_out_likelihood, 1e-6});
}

TEST_CASE("risks are calibrated at the stated prevalence, and coefficient intervals hold the truth") {
  RandomStream random(8);
  FitOptions options = fitting("smooth-auc");
  options.cutoff.prevalence = 0.05;
  options.bootstrap = 60;
  const PanelFit result = fit_panel(normal_sample(random, 600, 600, 2), options, serial);
  const Sample population = normal_sample(random, 1000, 19'000, 2);
  CHECK(result.model.scores(population)
            .unaryExpr([&](double score) { return result.model.risk->at(score); })
            .mean() == Near{0.05, 0.006});
  const Eigen::Vector2d truth = Eigen::Vector2d(std::sqrt(1.25), 0.5 * std::sqrt(1.0625)).normalized();
  for (const Index j : {0, 1}) {
    const Estimate& figure = result.spreads[j].coefficient;
    CHECK(*figure.lower < truth[j]);
    CHECK(*figure.upper > truth[j]);
    CHECK(*figure.upper - *figure.lower < 0.3);
  }
}

TEST_CASE("an assured threshold comes from controls kept out of the fit") {
  RandomStream random(9);
  FitOptions options = fitting("logistic");
  options.target.fpf = 0.05;
  options.cutoff.assure = 0.95;
  CHECK(mentions(refusal([&] { fit_panel(normal_sample(random, 50, 60, 3), options, serial); }),
                 "needs 59 controls"));
  int held = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Sample sample = normal_sample(random, 40, 100, 25);
    const Model model = fit_panel(sample, options, serial).model;
    held += normal_cdf((model.threshold - model.intercept) / coefficients_of(model, sample).norm()) >= 0.95
                ? 1
                : 0;
  }
  CHECK(held >= 90);
}

TEST_CASE("a model is not tested against its own marker on the rows it was fitted to") {
  RandomStream random(10);
  const Sample training = normal_sample(random, 60, 60, 3);
  const Model model = fit_by("logistic", training).model;
  EvaluateOptions options;
  options.against = "m3";
  const Evaluation own = evaluate(model, training, options, serial);
  CHECK(own.on_training_rows);
  CHECK_FALSE(own.rival->differences[0].p);

  const Sample fresh = normal_sample(random, 60, 60, 3);
  const Evaluation other = evaluate(model, fresh, options, serial);
  CHECK(*other.figures[0].estimate == Near{auc(by_class(fresh, model.scores(fresh)))});
  CHECK(*other.rival->differences[0].p < 0.05);
}

}  // namespace
}  // namespace rocsmith::testing
