// Do the intervals and tests of `compare` hold? Prints the table of docs/validation.md.
// usage: rocsmith-coverage [DATA_SETS [SEED]]

#include <fmt/ranges.h>

#include <iostream>
#include <map>

#include "rocsmith/validate/compare.hpp"
#include "simulation.hpp"

namespace rocsmith::bench {
namespace {

constexpr Index informative_markers = 5;
constexpr Index wide_markers = 100;
constexpr Index new_subjects = 2500;

struct Scenario {
  std::string kind;
  Index cases;
  Index controls;
  /// Between the classes' normal markers, in SDs.
  double distance;

  [[nodiscard]] Sample draw(RandomStream random, Index of_cases, Index of_controls) const {
    Vector shifts = Vector::Zero(kind == "wide" ? wide_markers : informative_markers);
    shifts.head(informative_markers) = falling_shifts(informative_markers, distance);
    const Sample normal = shifted_normal(random, of_cases, of_controls, shifts);
    if (kind == "skewed") return normal.with_values(normal.markers().array().exp());
    return kind == "tied" ? normal.with_values((2 * normal.markers().array()).round().max(0)) : normal;
  }

  /// The columns of the table that this scenario counts towards.
  [[nodiscard]] std::vector<std::string> columns() const {
    return {kind, fmt::format("{} + {}", cases, controls), fmt::format("{:g} SD", distance)};
  }
};

/// One data set's estimates by row of the table, each with its true value on new subjects.
struct Trial {
  std::map<std::string, std::pair<Estimate, double>> estimates;
  bool beats_chance = false;
};

Trial run_trial(const Sample& sample, const Sample& fresh, std::uint64_t seed, const Execution& execution) {
  Trial trial;
  const auto record = [&](const Comparison& comparison, const char* suffix) {
    const auto truth = [&](const MethodResult& method) {
      return comparison.target.all_of(by_class(fresh, method.fit.value().model.scores(fresh)));
    };
    const std::vector<double> of_reference = truth(comparison.methods[comparison.reference]);
    for (const MethodResult& method : comparison.methods) {
      const std::vector<double> own = truth(method);
      for (const Measure measure : {Measure::auc, Measure::tpf}) {
        const std::size_t m = comparison.target.place_of(measure);
        const std::string name = fmt::format("`{}{}`", method.name, suffix);
        trial.estimates[fmt::format("{} of {}", heading_of(measure), name)] = {method.pooled[m], own[m]};
        if (method.name != "best-marker" && method.name != "lasso") continue;
        trial.estimates[fmt::format("{}: {} less `auto`", heading_of(measure), name)] = {
            method.difference[m], own[m] - of_reference[m]};
      }
    }
  };
  CompareOptions options;
  options.seed = seed;
  options.method_names = {"auto"};
  CompareOptions small = options;
  small.panel.max_markers = 2;
  record(compare(sample, small, execution), " --max-markers 2");

  options.reference = "auto";
  options.method_names = {"auto", "best-marker", "lasso"};
  // Nobody would fit the unpenalised methods to a wide table.
  if (sample.marker_count() < wide_markers)
    options.method_names.insert(options.method_names.end(), {"logistic", "auc"});
  const Comparison comparison = compare(sample, options, execution);
  record(comparison, "");
  trial.beats_chance = comparison.beats_chance;
  return trial;
}

struct Cell {
  double scenarios = 0;
  double covered = 0;
  double relative_width = 0;

  void add(const std::vector<Trial>& trials, const std::string& row) {
    const auto count = static_cast<double>(trials.size());
    double width = 0;
    double squared_error = 0;
    for (const Trial& trial : trials) {
      const auto& [found, truth] = trial.estimates.at(row);
      // Two methods that agree on every subject have a difference without an interval.
      const double lower = found.lower.value_or(found.estimate.value());
      const double upper = found.upper.value_or(found.estimate.value());
      if (lower <= truth && truth <= upper) covered += 1 / count;
      width += (upper - lower) / count;
      squared_error += std::pow(found.estimate.value() - truth, 2) / count;
    }
    relative_width += width / (3.92 * std::sqrt(squared_error));
    ++scenarios;
  }

  [[nodiscard]] std::string text() const {
    return scenarios > 0
               ? fmt::format("{:.0f} ({:.1f})", 100 * covered / scenarios, relative_width / scenarios)
               : "";
  }
};

std::vector<Scenario> scenarios() {
  std::vector<Scenario> all;
  for (const char* kind : {"normal", "skewed", "tied", "wide"}) {
    for (const auto& [cases, controls] : {std::pair(10, 10), {15, 150}, {40, 40}, {150, 150}}) {
      for (const double distance : {0.0, 0.7, 1.5}) all.push_back({kind, cases, controls, distance});
    }
  }
  return all;
}

void print_coverage(int data_sets, std::uint64_t seed) {
  const Execution execution;
  RandomStream seeds(seed);
  std::map<std::string, std::map<std::string, Cell>> table;
  int on_noise = 0;
  int false_alarms = 0;
  for (const Scenario& scenario : scenarios()) {
    const RandomStream random(seeds.bits());
    const Sample fresh = scenario.draw(random.fork("fresh"), new_subjects, new_subjects);
    std::vector<Trial> trials(data_sets);
    execution.for_each(trials.size(), [&](std::size_t k) {
      trials[k] = run_trial(scenario.draw(random.fork(k), scenario.cases, scenario.controls), fresh, k,
                            execution.alone());
    });
    for (const auto& entry : trials.front().estimates) {
      for (const std::string& column : scenario.columns())
        table[entry.first][column].add(trials, entry.first);
    }
    if (scenario.distance > 0) continue;
    on_noise += data_sets;
    false_alarms += static_cast<int>(std::ranges::count(trials, true, &Trial::beats_chance));
  }

  std::vector<std::string> columns;
  for (std::size_t k = 0; k < 3; ++k) {
    for (const Scenario& scenario : scenarios()) {
      if (std::ranges::count(columns, scenario.columns()[k]) == 0) columns.push_back(scenario.columns()[k]);
    }
  }
  std::cout << fmt::format("| | {} |\n|---|{}\n", fmt::join(columns, " | "),
                           fmt::join(std::vector<std::string>(columns.size(), "---:|"), ""));
  for (auto& [row, cells] : table) {
    std::cout << "| " << row;
    for (const std::string& column : columns) std::cout << " | " << cells[column].text();
    std::cout << " |\n";
  }
  std::cout << fmt::format("\nNoise was called better than chance in {} of {} data sets.\n", false_alarms,
                           on_noise);
}

}  // namespace
}  // namespace rocsmith::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  rocsmith::bench::print_coverage(arguments.empty() ? 40 : std::stoi(arguments[0]),
                                  arguments.size() < 2 ? 1 : std::stoull(arguments[1]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
