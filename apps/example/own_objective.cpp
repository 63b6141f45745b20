// Registers an objective, and cross-validates it against two that are built in.
// usage: own-objective DATA OUTCOME

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>

#include "rocsmith/io/dataset.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace {

/// The AUC, with each pair's step replaced by the normal distribution function.
class ProbitAuc final : public rocsmith::SmoothObjective {
 public:
  [[nodiscard]] double evaluate(const rocsmith::Scores& scores,
                                rocsmith::PerScore derivatives) const override {
    using std::numbers::inv_sqrtpi, std::numbers::sqrt2;
    const auto& [cases, controls] = scores;
    const double pairs = cases.mass() * controls.mass();
    std::ranges::fill(derivatives.cases, 0);
    std::ranges::fill(derivatives.controls, 0);
    double value = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      for (std::size_t j = 0; j < controls.size(); ++j) {
        const double share =
            rocsmith::weight_at(cases.weights, i) * rocsmith::weight_at(controls.weights, j) / pairs;
        const double gap = cases.values[i] - controls.values[j];
        value += share * std::erfc(-gap / sqrt2) / 2;
        if (!derivatives.wanted()) continue;
        const double slope = share * std::exp(-gap * gap / 2) * inv_sqrtpi / sqrt2;
        derivatives.cases[i] += slope;
        derivatives.controls[j] -= slope;
      }
    }
    return value;
  }
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: own-objective DATA OUTCOME\n";
    return 2;
  }
  std::vector<rocsmith::ObjectiveEntry> objectives = rocsmith::built_in_objectives();
  objectives.push_back(
      {.name = "probit-auc",
       .summary = "auc, smoothed by the normal distribution",
       .measure = rocsmith::Measure::auc,
       .smooth = true,
       .bandwidth_power = -1.0 / 3,
       .make = [](const rocsmith::OperatingRange&) { return std::make_unique<ProbitAuc>(); }});

  rocsmith::DataOptions columns;
  columns.outcome.column = argv[2];
  const rocsmith::Dataset data = rocsmith::load_dataset(argv[1], columns);

  rocsmith::CompareOptions options;
  options.objectives = &objectives;
  options.method_names = {"logistic", "smooth-auc", "probit-auc"};
  options.folds.repeats = 1;
  const rocsmith::Comparison comparison = rocsmith::compare(data.sample, options, rocsmith::Execution());
  std::cout << rocsmith::render(rocsmith::report_on(comparison, data.summary), rocsmith::Format::table);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
