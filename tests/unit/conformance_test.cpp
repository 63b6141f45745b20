// Every row of the registries passes these, so a new objective or optimizer is tested without being named
// here.

#include "fitting.hpp"

namespace rocsmith::testing {
namespace {

std::vector<std::string> every_pairing(Index markers) {
  std::vector<std::string> methods;
  for (const ObjectiveEntry& entry : built_in_objectives()) {
    for (const OptimizerEntry& optimizer : built_in_optimizers()) {
      if (optimizer.serves(entry, *entry.make({}), markers))
        methods.push_back(entry.name + ":" + optimizer.name);
    }
  }
  return methods;
}

TEST_CASE("derivatives match finite differences") {
  RandomStream random(1);
  for (const ObjectiveEntry& entry : built_in_objectives()) {
    if (!entry.smooth) continue;
    INFO(entry.name);
    for (const bool weighted : {false, true}) {
      const auto made = entry.make({0.3, 0.1, 0.7, 0.9});
      const auto& objective = dynamic_cast<const SmoothObjective&>(*made);
      Vector scores =
          Vector::NullaryExpr(70, [&](Index i) { return 4 * random.normal() + (i < 30 ? 3 : 0); });
      const Vector weights = Vector::NullaryExpr(weighted ? 70 : 0, [&] { return 0.5 + random.uniform(); });
      const Scores classes = Scores::split(view(scores), 30, view(weights));
      Vector derivatives(70);
      CHECK(objective.evaluate(classes, PerScore::split(view(derivatives), 30)) ==
            Near{objective.value(classes)});
      CHECK(derivatives.norm() > 1e-4);
      for (Index i = 0; i < 70; ++i) {
        scores[i] += 1e-4;
        const double above = objective.value(classes);
        scores[i] -= 2e-4;
        CHECK((above - objective.value(classes)) / 2e-4 == Near{derivatives[i], 1e-8});
        scores[i] += 1e-4;
      }
    }
  }
}

TEST_CASE("a smooth objective tends to its measure, and all-equal scores are no better than chance") {
  RandomStream random(2);
  const Vector sharp =
      Vector::NullaryExpr(90, [&](Index i) { return 1e7 * (random.normal() + (i < 43 ? 1 : 0)); });
  const Vector flat = Vector::Zero(90);
  const OperatingRange range{0.3, 0.1, 0.7, 0.9};
  for (const ObjectiveEntry& entry : built_in_objectives()) {
    if (!entry.measure) continue;
    INFO(entry.name);
    const auto objective = entry.make(range);
    const Scores scores = Scores::split(view(sharp), 43);
    CHECK(objective->value(scores) == Near{measure_of(*entry.measure, range, scores), 1e-9});
    CHECK(objective->value(Scores::split(view(flat), 43)) <= 0.5 + 1e-9);
  }
}

TEST_CASE(
    "no fit depends on units or on a marker's sign, and no deterministic one on the order of the rows") {
  RandomStream random(3);
  for (const Index markers : {2, 3, 6}) {
    const Sample sample = normal_sample(random, 40, 50, markers);
    const Vector units = Vector{{1e-4, -1, 1e4, 3, 0.7, -11}}.head(markers);
    const Sample rescaled = sample.with_values(sample.markers() * units.asDiagonal());
    Matrix shuffled = sample.markers();
    shuffled.topRows(40).colwise().reverseInPlace();
    shuffled.bottomRows(50).colwise().reverseInPlace();
    std::vector<std::string> methods{"best-marker", "lda", "ridge"};
    for (const ObjectiveEntry& entry : built_in_objectives()) methods.push_back(entry.name);
    const std::size_t deterministic = methods.size();
    methods.insert(methods.end(), {"lasso", "auto"});
    for (std::size_t k = 0; k < methods.size(); ++k) {
      INFO(methods[k], " with ", markers);
      const PanelFit original = fit_by(methods[k], sample);
      const Vector expected = standardised_coefficients(original);
      const PanelFit other = fit_by(methods[k], rescaled);
      CHECK((standardised_coefficients(other).cwiseProduct(units.cwiseSign()) - expected).norm() < 1e-4);
      CHECK(other.training[0] == Near{original.training[0]});
      if (k < deterministic)
        CHECK(
            (standardised_coefficients(fit_by(methods[k], sample.with_values(shuffled))) - expected).norm() <
            1e-4);
    }
  }
}

TEST_CASE("every pairing that is offered comes close to the best, and reports the stored model's value") {
  RandomStream random(4);
  for (const Index markers : {2, 3}) {
    const Sample sample = normal_sample(random, 60, 60, markers, 1.5);
    for (const std::string& method : every_pairing(markers)) {
      INFO(method, " with ", markers);
      const PanelFit result = fit_by(method, sample);
      const double best = fit_by(method.substr(0, method.find(':')), sample).value;
      CHECK(result.value > best - 0.15 * std::abs(best));
      CHECK(result.value == Near{result.search.value, 1e-7});
      CHECK(result.model.scores(sample) == result.scores);
    }
  }
}

TEST_CASE("a pairing that cannot work is refused with those that can") {
  RandomStream random(5);
  const Sample sample = normal_sample(random, 20, 20, 5);
  CHECK(
      mentions(refusal([&] { fit_by("auc:lbfgs", sample); }), "These can: global, sequential, nelder-mead"));
  CHECK(mentions(refusal([&] { fit_by("smooth-auc:grid", sample); }), "at most 4 markers"));
  CHECK(mentions(refusal([&] { fit_by("logistic:sequential", sample); }), "newton"));
}

TEST_CASE("each way of working that a long table gets finds about the same fit on a short one") {
  RandomStream random(7);
  const Sample sample = normal_sample(random, 3500, 3500, 3);
  for (const std::string method : {"auto", "logistic", "auc", "smooth-auc", "smooth-tpf"}) {
    INFO(method);
    FitOptions options = fitting(method);
    options.row_limits = {.thorough = 10'000};
    const PanelFit thorough = fit_panel(sample, options, serial);
    options.row_limits = {10, 20, 30, 40, 50};
    const PanelFit quick = fit_panel(sample, options, serial);
    CHECK(quick.search.weights != thorough.search.weights);
    CHECK(quick.value == Near{thorough.value, method == "logistic" ? 1e-9 : 0.01});
  }
}

TEST_CASE("a user's own objective is one class and one row") {
  struct MeanGap final : Objective {
    [[nodiscard]] double value(const Scores& scores) const override {
      if (scores.cases.size() == 13) throw std::domain_error("unlucky");
      return as_vector(scores.cases.values).mean() - as_vector(scores.controls.values).mean();
    }
  };
  std::vector<ObjectiveEntry> table = built_in_objectives();
  table.push_back({.name = "gap", .summary = "", .measure = {}, .make = [](const OperatingRange&) {
                     return std::make_unique<MeanGap>();
                   }});
  FitOptions options = fitting("gap");
  options.objectives = &table;
  RandomStream random(6);
  CHECK(fit_panel(normal_sample(random, 200, 200, 3), options, serial).training[0] > 0.7);
  CHECK_THROWS_AS(fit_panel(normal_sample(random, 13, 20, 3), options, serial), std::domain_error);
}

}  // namespace
}  // namespace rocsmith::testing
