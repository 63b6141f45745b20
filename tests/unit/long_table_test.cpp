// The paths that only a long table takes.

#include "fitting.hpp"
#include "roc/measures.hpp"
#include "rocsmith/methods/registry.hpp"
#include "search/likelihood/newton.hpp"

namespace rocsmith::testing {
namespace {

TEST_CASE("the likelihood's blocks of rows add up to its definition") {
  RandomStream random(1);
  const Matrix x = Matrix::NullaryExpr(5003, 5, [&] { return random.normal(); });
  const Vector weights = Vector::NullaryExpr(x.rows(), [&] { return random.uniform(); });
  const Vector point = Vector::LinSpaced(6, -0.5, 0.7);
  const Matrix with_ones = (Matrix(x.rows(), 6) << Vector::Ones(x.rows()), x).finished();
  const Eigen::ArrayXd risks = 1 / (1 + (-(with_ones * point).array()).exp());
  for (const Index cases : {1, 2048, 3000}) {
    const Eigen::ArrayXd y = Vector::NullaryExpr(x.rows(), [&](Index i) { return i < cases ? 1.0 : 0.0; });
    const NewtonProblem problem{x, cases, view(weights)};
    Likelihood likelihood(problem);
    CHECK(likelihood.move_to(point, true) ==
          Near{(weights.array() * (y * risks + (1 - y) * (1 - risks)).log()).sum(), 1e-9});
    CHECK(likelihood.gradient().isApprox(with_ones.transpose() * (weights.array() * (y - risks)).matrix()));
    const Vector curvatures = weights.array() * risks * (1 - risks);
    CHECK(Matrix(likelihood.information().selfadjointView<Eigen::Lower>())
              .isApprox(with_ones.transpose() * curvatures.asDiagonal() * with_ones));
  }
}

TEST_CASE("with plenty of subjects, auto still takes logs only if the risk follows them") {
  RandomStream random(2);
  const Sample normal = normal_sample(random, 21'000, 21'000, 2);
  CHECK(fit_by("auto", normal.with_values(normal.markers().array().exp()))
            .model.terms[0]
            .rule.expression.is_log());
  // Exponential markers have log odds that are linear in the raw values.
  Matrix waits = Matrix::NullaryExpr(normal.rows(), 2, [&] { return -std::log(random.uniform()); });
  waits.topRows(normal.cases()) *= 2;
  CHECK_FALSE(fit_by("auto", normal.with_values(waits)).model.terms[0].rule.expression.is_log());
}

TEST_CASE("the global search of a long table beats the smooth fit") {
  RandomStream random(3);
  const Sample sample = normal_sample(random, 12'000, 12'000, 5);
  CHECK(fit_by("auc", sample).value >= fit_by("smooth-auc", sample).training[0]);
}

TEST_CASE("a forest finds the one gap among thousands of ranks") {
  const Sample sample = sample_of(Vector::LinSpaced(9000, 9000, 1), 4000);
  const Vector scores = forest_scores(sample, Vector{{4980.0, 5020.0}}, RandomStream(4), serial).others;
  CHECK(scores == Vector{{0.0, 1.0}});
}

}  // namespace
}  // namespace rocsmith::testing
