// Times one job of the benchmark inside the library, and prints: seconds, the answer's quality, peak bytes.
// usage: rocsmith-time-job JOB DATA [ARGUMENT [TARGET]], where DATA is a CSV file or ROWSxMARKERS to draw.

#include <fmt/ranges.h>

#include <chrono>
#include <fstream>
#include <iostream>

#include "core/registry.hpp"
#include "roc/bootstrap.hpp"
#include "roc/measures.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/validate/compare.hpp"
#include "rocsmith/validate/fit_panel.hpp"
#include "rocsmith/validate/screen.hpp"
#include "simulation.hpp"

namespace rocsmith::bench {
namespace {

Sample sample_from(const std::string& source) {
  if (source.ends_with(".csv")) {
    DataOptions options;
    options.outcome.column = "status";
    return load_dataset(source, options).sample;
  }
  const Index rows = std::stol(source);
  const Index markers = std::stol(source.substr(source.find('x') + 1));
  RandomStream random =
      RandomStream(std::stoul(std::getenv("SEED") != nullptr ? std::getenv("SEED") : "1")).fork(source);
  return shifted_normal(random, rows / 2, rows - rows / 2, falling_shifts(markers, 1.2));
}

/// At the default bandwidth, for a score of spread 1. With no objective, only the two products.
std::function<double()> value_and_gradient(const Sample& sample, const std::string& name) {
  const auto design = std::make_shared<const Design>(sample);
  std::shared_ptr<const Objective> objective;
  Vector weights = design->clipped_contrast().normalized();
  if (!name.empty()) {
    const ObjectiveEntry& entry = find_entry(built_in_objectives(), name, "objective");
    objective = entry.make({});
    weights /= bandwidth_for(entry, SearchOptions{}, design->subjects());
  }
  return [=, scores = Vector(), derivatives = Vector(Vector::Ones(sample.rows()))]() mutable {
    design->score_into(weights, scores);
    const double value = !objective ? 0
                                    : dynamic_cast<const SmoothObjective&>(*objective)
                                          .evaluate(design->by_class(view(scores)),
                                                    PerScore::split(view(derivatives), design->cases()));
    return design->per_marker(derivatives).allFinite() ? value : std::nan("");
  };
}

/// Returns the quality of its answer.
std::function<double()> job_named(const std::string& job, const Sample& sample, const std::string& argument,
                                  const std::string& target) {
  const Execution one(1);
  MethodOptions common;
  common.target.target = target;
  if (job == "fit") {
    return [&sample, one, options = FitOptions{common, argument, {}, {}, {}}] {
      const PanelFit result = fit_panel(sample, options, one);
      return result.training[result.model.target.place_of(result.model.target.measure)];
    };
  }
  if (job == "compare") {
    CompareOptions options;
    options.target = common.target;
    options.intervals = argument == "intervals";
    return [&sample, one, options] {
      return compare(sample, options, one).methods.back().pooled[2].estimate.value();
    };
  }
  if (job == "screen" || job == "screen-checked") {
    ScreenOptions options;
    options.check_selection = job == "screen-checked";
    return [&sample, options, threads = Execution(std::stoi(argument))] {
      return screen(sample, options, threads).state.top[0].value;
    };
  }
  if (job == "gradient") return value_and_gradient(sample, argument);
  const Scores scores = Scores::split(column(sample.markers(), 0), sample.cases());
  if (job == "auc") return [scores] { return auc(scores); };
  if (job == "bootstrap") {
    return [&sample, scores, one] {
      const Vector values =
          bootstrap({Ranking(scores)}, Clusters(sample), {Measure::pauc}, {}, 2000, RandomStream(1), one)[0];
      return std::sqrt((values.array() - values.mean()).square().mean());
    };
  }
  throw InputError("unknown job " + job);
}

/// From Linux's own account, since getrusage's figure starts at the parent's. Zero elsewhere.
long peak_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return 1024 * std::stol(line.substr(6));
  }
  return 0;
}

/// The least of as many runs as start within 0.7 s.
void print_time(const std::function<double()>& job) {
  std::vector<double> seconds;
  double quality = 0;
  for (double spent = 0; spent < 0.7; spent += seconds.back()) {
    const auto start = std::chrono::steady_clock::now();
    quality = job();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  fmt::print("{} {} {}\n", std::ranges::min(seconds), quality, peak_bytes());
}

}  // namespace
}  // namespace rocsmith::bench

int main(int argc, char** argv) try {
  using namespace rocsmith::bench;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  arguments.resize(4);
  const rocsmith::Sample sample = sample_from(arguments[1]);
  print_time(job_named(arguments[0], sample, arguments[2], arguments[3].empty() ? "auc" : arguments[3]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
