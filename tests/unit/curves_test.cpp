// Limits, curves, small panels and the points chart.

#include <Eigen/Dense>

#include "fitting.hpp"
#include "model/shapes.hpp"
#include "roc/measures.hpp"
#include "search/likelihood/posterior.hpp"
#include "search/panel.hpp"

namespace rocsmith::testing {
namespace {

/// Cases lie at both ends of the first marker and are higher in the second, which is skewed. The rest are
/// noise.
Sample bent_sample(RandomStream& random, Index each, Index markers = 3) {
  Matrix values = normal_sample(random, each, each, markers, 0).markers();
  values.col(0).head(each) *= 3;
  values.col(1).head(each).array() += 1;
  values.col(1) = values.col(1).array().exp();
  return sample_of(values, each);
}

double auc_on(const Model& model, const Sample& sample) {
  return auc(by_class(sample, model.scores(sample)));
}

/// A term's part of the score, at evenly spaced values that reach beyond the data.
Vector profile_of(const Term& term) {
  return Vector::LinSpaced(200, -15, 15).unaryExpr([&](double x) {
    return term.coefficient * term.rule.apply(x);
  });
}

TEST_CASE("the posterior by rows and by columns is that of the normal equations") {
  RandomStream random(1);
  for (const Index rows : {40, 9}) {
    const Matrix x = normal_sample(random, 4, rows - 4, 12).markers();
    const AdditiveProblem problem{x, 4, Vector::Ones(rows), 3};
    const auto positive = [&](Index size) {
      return Vector(Vector::NullaryExpr(size, [&] { return 0.1 + random.uniform(); }));
    };
    const Vector relevance = positive(12);
    const Vector curvatures = positive(rows);
    const Vector pulls = positive(rows).array() - 0.5;
    const auto posterior = Posterior::of(problem);
    posterior->set_relevance(relevance);
    const Vector fitted = posterior->solve({2, 0.3}, curvatures, pulls);

    Vector variances = relevance * 0.3;
    variances.head(3) = relevance.head(3) * 2;
    const Matrix whole = (Matrix(rows, 13) << Vector::Ones(rows), x).finished();
    Matrix precision = whole.transpose() * curvatures.asDiagonal() * whole;
    precision.diagonal().tail(12) += variances.cwiseInverse();
    const Matrix covariance = precision.inverse();
    const Vector expected = covariance * whole.transpose() * pulls;
    const Vector freedoms = 1 - covariance.diagonal().tail(12).cwiseQuotient(variances).array();
    CHECK(fitted.isApprox(whole * expected, 1e-10));
    CHECK(posterior->coefficients().isApprox(expected.tail(12), 1e-10));
    CHECK(posterior->column_freedoms().isApprox(freedoms, 1e-10));
    CHECK(posterior->freedoms[1] == Near{freedoms.tail(9).sum(), 1e-10});
    CHECK(posterior->sizes[0] ==
          Near{expected.segment(1, 3).cwiseAbs2().cwiseQuotient(variances.head(3)).sum(), 1e-10});
    CHECK(posterior->log_narrowing ==
          Near{std::log(precision.determinant() * variances.prod() / curvatures.sum()) / 2, 1e-9});
  }
}

TEST_CASE("curves find a risk that is high at both ends, and are flat beyond their knots") {
  RandomStream random(2);
  const Sample sample = bent_sample(random, 200);
  const Sample others = bent_sample(random, 3000);
  const PanelFit bent = fit_by("curves", sample);
  CHECK(auc_on(bent.model, others) > auc_on(fit_by("auto", sample).model, others) + 0.08);
  CHECK(auc_on(fit_by("tpf(transform=curve)", sample).model, others) > 0.84);

  const Term& term = bent.model.terms[0];
  const Expression::Curve* curve = term.rule.expression.curve();
  REQUIRE(curve != nullptr);
  CHECK(curve->knots.size() <= 8);
  CHECK(term.coefficient == 1);
  CHECK(term.rule.apply(1e6) == curve->heights.back());
  CHECK(term.rule.apply(-1e6) == curve->heights.front());
  CHECK(term.rule.apply(std::midpoint(curve->knots[1], curve->knots[2])) ==
        Near{std::midpoint(curve->heights[1], curve->heights[2])});
  for (const double knot : curve->knots) CHECK((sample.markers().col(0).array() != knot).all());

  const std::string text = write_model(bent.model);
  CHECK(parse_model(text, "").scores(others) == bent.model.scores(others));
  for (const char* key : {"knots", "heights"}) {
    nlohmann::json damaged = nlohmann::json::parse(text);
    damaged["markers"][0]["curve"][key].push_back(-99);
    CHECK(mentions(refusal([&] { parse_model(damaged.dump(), "m"); }), "no valid transform"));
  }
}

TEST_CASE("a sign makes a curve monotone, under any objective") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    RandomStream random(seed);
    const Sample sample = bent_sample(random, 80);
    FitOptions options = fitting(seed % 3 == 0 ? "auto" : seed % 3 == 1 ? "logistic" : "smooth-auc");
    options.transform = "curve";
    options.panel.positive = {"m1"};
    options.panel.negative = {"m2"};
    for (const Term& term : fit_panel(sample, options, serial).model.terms) {
      const Vector profile = profile_of(term);
      const Vector rises = profile.tail(199) - profile.head(199);
      if (term.marker == "m1") CHECK(rises.minCoeff() >= -1e-12);
      if (term.marker == "m2") CHECK(rises.maxCoeff() <= 1e-12);
    }
  }
}

TEST_CASE("units, copied rows and a repeated marker change no curve") {
  RandomStream random(3);
  Matrix values = bent_sample(random, 70).markers();
  values.col(1) = (values.col(1) * 4).array().round().max(2);
  const Sample sample = sample_of(values, 70);
  const Vector scores = fit_by("curves", sample).scores;
  CHECK(fit_by("curves", sample.with_values(values * 88.4)).scores.isApprox(scores, 1e-8));
  CHECK(fit_by("curves", copied(sample, 3)).model.scores(sample).isApprox(scores, 1e-8));
  const PanelFit twice =
      fit_by("curves", sample_of((Matrix(140, 4) << values, values.col(0)).finished(), 70));
  CHECK(twice.model.terms.size() == 3);
  CHECK((twice.scores - scores).norm() < 0.05 * scores.norm());
}

TEST_CASE("where the logistic model is true, curves cost little and most markers stay lines") {
  RandomStream random(4);
  const Sample others = normal_sample(random, 4000, 4000, 5);
  double cost = 0;
  double bent = 0;
  constexpr int data_sets = 40;
  for (int k = 0; k < data_sets; ++k) {
    const Sample sample = normal_sample(random, 100, 100, 5);
    const Model model = fit_by("curves", sample).model;
    cost += (auc_on(fit_by("auto", sample).model, others) - auc_on(model, others)) / data_sets;
    for (const Term& term : model.terms)
      bent += term.rule.expression.curve() != nullptr ? 0.2 / data_sets : 0;
  }
  CHECK(cost < 0.003);
  CHECK(bent < 0.3);
}

TEST_CASE("on skewed, tied noise, curves and a panel of its own size average an AUC of one half") {
  RandomStream random(5);
  std::array<double, 2> means{};
  constexpr int data_sets = 60;
  for (int k = 0; k < data_sets; ++k) {
    const Sample normal = normal_sample(random, 25, 50, 4, 0);
    const Sample sample = normal.with_values((normal.markers().array().exp() * 3).round());
    for (std::size_t sized = 0; sized < 2; ++sized) {
      CompareOptions options;
      options.method_names = {"curves"};
      options.panel.chooses_size = sized == 1;
      options.intervals = false;
      options.folds = {5, 1, {}};
      means.at(sized) += compare(sample, options, serial).methods[0].pooled[0].estimate.value() / data_sets;
    }
  }
  for (const double mean : means) CHECK(mean == Near{0.5, 0.03});
}

TEST_CASE("limits do not cut off a rare class, and a lone marker has none") {
  RandomStream random(6);
  const Sample sample = normal_sample(random, 30, 3000, 2, 3);
  const Model model = fit_by("auto", sample).model;
  CHECK(model.terms[0].rule.expression.clip.value()[1] > 3);
  CHECK_FALSE(
      fit_by("auto", sample.with_markers(std::array<Index, 1>{0})).model.terms[0].rule.expression.clip);
}

TEST_CASE("no single swap brings a projected panel closer to the full model") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    RandomStream random(seed);
    const Matrix mixing = normal_sample(random, 4, 4, 8, 0).markers();
    const Design design(sample_of(normal_sample(random, 30, 30, 8).markers() * mixing, 30));
    const Vector reference = Vector::NullaryExpr(8, [&] { return random.normal(); });
    const Vector scores = design.scores(reference);
    const auto left_by = [&](const std::vector<Index>& panel) {
      const Matrix x =
          (Matrix(60, 4) << Vector::Ones(60), design.values()(Eigen::all, std::span(panel))).finished();
      return (scores - x * x.colPivHouseholderQr().solve(scores)).squaredNorm();
    };
    const Vector weights = project(design, reference, 3, serial).back();
    std::vector<Index> panel;
    for (Index j = 0; j < 8; ++j) {
      if (weights[j] != 0) panel.push_back(j);
    }
    REQUIRE(panel.size() == 3);
    const Eigen::ArrayXd residuals = scores - design.scores(weights);
    CHECK((residuals - residuals.mean()).square().sum() == Near{left_by(panel), 1e-8});
    for (Index trial = 0; trial < 24; ++trial) {
      std::vector<Index> other = panel;
      other[trial % 3] = trial / 3;
      CHECK(left_by(other) >= left_by(panel) * (1 - 1e-4));
    }
  }
}

TEST_CASE("a panel of its own size keeps the markers that matter, and few others") {
  RandomStream random(7);
  Matrix values = normal_sample(random, 250, 250, 20, 0).markers();
  values.topLeftCorner(250, 3).array() += 0.9;
  FitOptions options;
  options.panel.chooses_size = true;
  const std::vector<std::string> markers = fit_panel(sample_of(values, 250), options, serial).model.markers();
  REQUIRE(markers.size() >= 3);
  CHECK(markers.size() <= 5);
  CHECK(markers[2] == "m3");
}

TEST_CASE("a points chart, worked by hand, changes as many calls as it says") {
  RandomStream random(8);
  const Sample sample = bent_sample(random, 200, 5);
  for (const char* method : {"curves", "logistic", "best-marker"}) {
    const PanelFit fit = fit_by(method, sample);
    const PointsChart chart = points_chart(fit.model, sample);
    std::size_t changed = 0;
    for (Index row = 0; row < sample.rows(); ++row) {
      int total = 0;
      for (const PointsChart::Marker& marker : chart.markers) {
        int points = 0;
        for (const PointsChart::Band& band : marker.bands) {
          if (sample.markers()(row, find_marker(sample.names(), marker.name)) >= band.from)
            points = band.points;
        }
        total += points;
      }
      changed += (total >= chart.cutoff) != fit.model.calls_case(fit.scores[row]) ? 1 : 0;
    }
    CHECK(changed == chart.calls_changed);
    CHECK(changed < 40);
  }
}

}  // namespace
}  // namespace rocsmith::testing
