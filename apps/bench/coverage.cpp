// Do the intervals and paired tests of `compare` hold? Prints the table of docs/validation.md.
// usage: rocsmith-coverage [DATA_SETS [MARKERS [AUC_OBJECTIVE TPF_OBJECTIVE]]]

#include <boost/math/distributions/normal.hpp>
#include <iostream>
#include <numeric>

#include "rocsmith/validate/compare.hpp"
#include "search/panel.hpp"
#include "simulation.hpp"

namespace rocsmith::bench {
namespace {

constexpr double fpf = 0.1;

struct Cell {
  Index cases;
  double distance;
  Measure measure;
  std::string objective;
};

/// What a model achieves on new subjects, in closed form.
double true_value(const Fit& fit, const Vector& shifts, Measure measure) {
  Vector coefficients = fit.search.weights;
  auto term = fit.model.terms.begin();
  for (double& coefficient : coefficients) coefficient = coefficient != 0 ? (term++)->coefficient : 0;
  const double distance = coefficients.normalized().dot(shifts);
  const boost::math::normal normal;
  return cdf(normal, measure == Measure::auc ? distance / std::sqrt(2.0) : distance + quantile(normal, fpf));
}

/// The objective fitted to one half of the markers. The halves are alike, so the two methods are equally
/// good.
MethodEntry on_half(const std::string& name, const Recipe& recipe, Index first, Index markers) {
  std::vector<Index> half(markers);
  std::iota(half.begin(), half.end(), first);
  return {name, "", [recipe, half](const MethodProblem& problem) {
            return on_markers(problem.design, half,
                              [&](const Design& part) { return recipe.solve(part, problem.execution); });
          }};
}

void run_cell(const Cell& cell, int data_sets, Index markers, const Execution& execution) {
  CompareOptions options;
  options.target = {std::string(name_of(cell.measure)), fpf, {}, {}, {}};
  const Recipe recipe = make_recipe(cell.objective, resolve_target(options.target), options, markers);
  const std::vector<MethodEntry> halves{on_half("first", recipe, 0, markers),
                                        on_half("second", recipe, markers, markers)};
  options.methods = &halves;
  options.method_names = {"first", "second"};
  const Vector shifts = falling_shifts(markers, cell.distance).replicate(2, 1);

  // For each data set: the true value, the estimate and its limits for both methods, then whether the test
  // rejected.
  Matrix results(data_sets, 9);
  execution.for_each(data_sets, [&](std::size_t k) {
    RandomStream random = RandomStream(cell.cases).fork(std::lround(100 * cell.distance)).fork(k);
    CompareOptions own = options;
    own.seed = random.bits();
    const Comparison comparison =
        compare(shifted_normal(random, cell.cases, cell.cases, shifts), own, execution.alone());
    const std::size_t m = comparison.target.place_of(cell.measure);
    auto row = results.row(static_cast<Index>(k));
    for (Index j = 0; j < 2; ++j) {
      const MethodResult& method = comparison.methods[j];
      const Estimate& figure = method.pooled[m];
      row.segment(4 * j, 4) << true_value(method.fit.value(), shifts, cell.measure), figure.estimate.value(),
          figure.lower.value(), figure.upper.value();
    }
    row[8] = comparison.methods[1].difference[m].p.value_or(1) < 0.05 ? 1 : 0;
  });
  Matrix both(2 * data_sets, 4);
  both << results.leftCols(4), results.middleCols(4, 4);
  const auto covered = [&](const auto& truth) {
    return 100 *
           (both.col(2).array() <= truth && both.col(3).array() >= truth).template cast<double>().mean();
  };
  const double mean_truth = both.col(0).mean();
  std::cout << fmt::format("| {} | {} | {} | {} | {:.3f} | {:.3f} | {:.1f} | {:.1f} | {:.1f} |\n",
                           heading_of(cell.measure), cell.objective, cell.cases,
                           cell.distance == 0  ? "noise"
                           : cell.distance < 1 ? "weak"
                                               : "strong",
                           mean_truth, both.col(1).mean(), covered(both.col(0).array()), covered(mean_truth),
                           100 * results.col(8).mean())
            << std::flush;
}

}  // namespace
}  // namespace rocsmith::bench

int main(int argc, char** argv) try {
  using namespace rocsmith;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const auto argument = [&](std::size_t k, const char* otherwise) {
    return k < arguments.size() ? arguments[k] : otherwise;
  };
  const Execution execution;
  std::cout << "| Measure | Method | Cases | Signal | True | Estimate | Covers own, % | Covers mean, % | "
               "False alarms, % |\n"
               "|---|---|---:|---|---:|---:|---:|---:|---:|\n";
  for (const Measure measure : {Measure::auc, Measure::tpf}) {
    for (const std::string& objective :
         {std::string("logistic"),
          measure == Measure::auc ? argument(2, "smooth-auc") : argument(3, "smooth-tpf")}) {
      for (const Index cases : {25, 50, 150}) {
        for (const double distance : {0.0, 0.7, 1.7}) {
          bench::run_cell({cases, distance, measure, objective}, std::stoi(argument(0, "1000")),
                          std::stoi(argument(1, "5")), execution);
        }
      }
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
