// The simulations behind docs/repeated.md. Each cell has its own seeded stream, so the tables are the same on
// any number of threads.
#include <fmt/format.h>

#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <ctime>
#include <numbers>

#include "core/registry.hpp"
#include "rocsmith/repeated/repeated_auc.hpp"

namespace rocsmith::simulation {
namespace {

constexpr std::array incidences{0.1, 0.3, 0.8};
constexpr std::size_t most_visits = 6;

/// The model that `plan_study` describes or, with no incidence, one in which the subject's lasting level sets
/// the risk of progression at each visit.
struct Cell {
  RepeatedDesign design = RepeatedDesign::single;
  std::size_t subjects = 0;
  double within = 0;
  double between = 0;
  std::optional<double> incidence = {};
  std::array<double, 2> aucs = {0.75, 0.75};

  [[nodiscard]] bool is_single() const { return design == RepeatedDesign::single; }
  [[nodiscard]] double truth() const { return is_single() ? aucs[0] : aucs[0] - aucs[1]; }
  [[nodiscard]] std::string name() const {
    return fmt::format("{} n={} within={} between={} incidence={} auc={}{}", name_of(design), subjects,
                       within, between, incidence ? fmt::format("{}", *incidence) : "by-level", aucs[0],
                       is_single() ? "" : fmt::format(",{}", aucs[1]));
  }
};

struct Settings {
  std::size_t replicates = 2000;
  std::uint64_t seed = default_seed;
  Execution execution;
};

struct Course {
  std::size_t visits;
  bool progresses;
};

Course draw_course(const Cell& cell, double level, RandomStream& random) {
  const std::size_t planned = 1 + random.below(most_visits);
  if (cell.incidence) return {planned, random.uniform() < *cell.incidence};
  for (std::size_t visit = 1; visit <= planned; ++visit) {
    if (random.uniform() < 1 / (1 + std::exp(2.5 - level))) return {visit, true};
  }
  return {planned, false};
}

RepeatedStudy draw_any_study(const Cell& cell, RandomStream& random) {
  RepeatedStudy study{cell.design, std::vector<MarkerSeries>(cell.is_single() ? 1 : 2)};
  const auto correlated = [&](double other) {
    return cell.between * other + std::sqrt(1 - cell.between * cell.between) * random.normal();
  };
  std::array<double, 2> shifts{};
  std::ranges::transform(cell.aucs, shifts.begin(), [](double auc) {
    return std::numbers::sqrt2 * quantile(boost::math::normal(), auc);
  });
  for (std::size_t cluster = 0; cluster < cell.subjects; ++cluster) {
    double level = 0;
    Course course{};
    std::array<double, most_visits> noise{};
    for (std::size_t s = 0; s < study.series.size(); ++s) {
      const bool second_marker = s == 1 && cell.design == RepeatedDesign::paired;
      level = s == 0 ? random.normal() : correlated(level);
      if (!second_marker) course = draw_course(cell, level, random);
      MarkerHistory& history = study.series[s].histories.emplace_back();
      for (std::size_t visit = 0; visit < course.visits; ++visit) {
        noise.at(visit) = second_marker ? correlated(noise.at(visit)) : random.normal();
        const double value = std::sqrt(cell.within) * level + std::sqrt(1 - cell.within) * noise.at(visit);
        if (course.progresses && visit + 1 == course.visits) {
          history.at_progression = value + shifts.at(s);
        } else {
          history.progression_free.push_back(value);
        }
      }
    }
  }
  return study;
}

/// Drawn again until it has enough progressors to be analysed.
RepeatedStudy draw_study(const Cell& cell, RandomStream random) {
  const auto has_enough = [](const MarkerSeries& series) {
    return std::ranges::count_if(series.histories,
                                 [](const auto& each) { return each.at_progression.has_value(); }) >= 3;
  };
  for (;;) {
    RepeatedStudy study = draw_any_study(cell, random);
    if (std::ranges::all_of(study.series, has_enough)) return study;
  }
}

/// The area or the difference in every replicate of one cell.
class Trials {
 public:
  Trials(const Cell& cell, OptimalJackknife jackknife, const Settings& settings)
      : trials_(settings.replicates) {
    const RandomStream random = RandomStream(settings.seed).fork(cell.name());
    settings.execution.for_each(trials_.size(), [&](std::size_t r) {
      const RepeatedAuc result = repeated_auc(draw_study(cell, random.fork(r)),
                                              {.fpf = 0.2, .jackknife = jackknife, .seed = r}, Execution(1));
      for (const WeightScheme scheme : weight_schemes)
        trials_[r].figures[scheme] = result.schemes[scheme].full.back().figure;
      trials_[r].drift_found = result.drift_found;
    });
  }

  [[nodiscard]] Eigen::ArrayXd errors(WeightScheme scheme, double truth) const {
    return each([&](const Trial& trial) { return trial.figures[scheme].estimate.value_or(0) - truth; });
  }
  [[nodiscard]] double sd(WeightScheme scheme) const {
    const Eigen::ArrayXd estimates = errors(scheme, 0);
    return std::sqrt((estimates - estimates.mean()).square().mean());
  }
  [[nodiscard]] double se_over_sd(WeightScheme scheme) const {
    return std::sqrt(each([&](const Trial& trial) {
                       return std::pow(trial.figures[scheme].se.value_or(0), 2);
                     }).mean()) /
           sd(scheme);
  }
  /// In percent. A study that gets no interval counts as a miss.
  [[nodiscard]] double coverage(WeightScheme scheme, double truth) const {
    return each([&](const Trial& trial) {
             const Estimate& figure = trial.figures[scheme];
             return figure.lower && figure.lower <= truth && truth <= figure.upper ? 100 : 0;
           })
        .mean();
  }
  [[nodiscard]] double drift_found() const {
    return each([](const Trial& trial) { return trial.drift_found ? 100 : 0; }).mean();
  }

 private:
  struct Trial {
    ByScheme<Estimate> figures;
    bool drift_found = false;
  };

  template <class Value>
  [[nodiscard]] Eigen::ArrayXd each(Value value_of) const {
    return Eigen::ArrayXd::NullaryExpr(std::ssize(trials_),
                                       [&](Index r) -> double { return value_of(trials_[r]); });
  }

  std::vector<Trial> trials_;
};

template <class Value>
std::string by_scheme(int decimals, Value value_of) {
  return fmt::format("{1:.{0}f}, {2:.{0}f}, {3:.{0}f}", decimals, value_of(WeightScheme::visit),
                     value_of(WeightScheme::subject), value_of(WeightScheme::optimal));
}

/// What each scheme estimates: the stated truth or, where the level sets the risk, its value in a huge study.
ByScheme<double> targets_of(Cell cell, const Settings& settings) {
  if (cell.incidence) return {{cell.truth(), cell.truth(), cell.truth()}};
  cell.subjects = 800'000;
  const Trials huge(cell, OptimalJackknife::none, {1, settings.seed, settings.execution});
  ByScheme<double> targets;
  for (const WeightScheme scheme : weight_schemes) targets[scheme] = huge.errors(scheme, 0)[0];
  return targets;
}

void show_coverage(const std::vector<Cell>& cells, OptimalJackknife jackknife, const Settings& settings) {
  fmt::print("cell | bias | SE/SD | coverage % (each for visit, subject, optimal)\n");
  double least = 100;
  for (const Cell& cell : cells) {
    const ByScheme<double> targets = targets_of(cell, settings);
    const Trials trials(cell, jackknife, settings);
    const auto coverage = [&](WeightScheme scheme) { return trials.coverage(scheme, targets[scheme]); };
    for (const WeightScheme scheme : weight_schemes) least = std::min(least, coverage(scheme));
    fmt::print("{} | {} | {} | {}\n", cell.name(),
               by_scheme(4, [&](auto scheme) { return trials.errors(scheme, targets[scheme]).mean(); }),
               by_scheme(2, [&](auto scheme) { return trials.se_over_sd(scheme); }), by_scheme(2, coverage));
  }
  fmt::print("Least coverage: {:.2f}%. Monte Carlo error of each: {:.2f} points.\n", least,
             100 * std::sqrt(0.95 * 0.05 / static_cast<double>(settings.replicates)));
}

void coverage(const Settings& settings) {
  std::vector<Cell> cells;
  for (const auto design : {RepeatedDesign::single, RepeatedDesign::paired, RepeatedDesign::matched}) {
    for (const auto& [within, between] :
         {std::pair(0.0, 0.0), {0.5, 0.5}, {0.9, 0.9}, {0.5, 0}, {0.9, 0}, {0.9, 0.5}}) {
      for (const double incidence : incidences) {
        if (design != RepeatedDesign::single) cells.push_back({design, 50, within, between, incidence});
        if (design != RepeatedDesign::single || within == between)
          cells.push_back({design, 50, within, between, incidence, {0.8, 0.7}});
      }
    }
  }
  show_coverage(cells, OptimalJackknife::exact, settings);
}

void grouped(const Settings& settings) {
  show_coverage({{RepeatedDesign::single, 1000, 0.5, 0, 0.1, {0.8, 0.8}},
                 {RepeatedDesign::paired, 1000, 0.9, 0.5, 0.3, {0.8, 0.7}},
                 {RepeatedDesign::matched, 1000, 0.9, 0.9, 0.3},
                 {RepeatedDesign::single, 1000, 0.9},
                 {RepeatedDesign::single, 5000, 0.9, 0, 0.3, {0.8, 0.8}}},
                OptimalJackknife::grouped, settings);
}

/// A ratio of mean squared errors, with its Monte Carlo error by the delta method.
std::string efficiency_against(WeightScheme scheme, const Trials& trials) {
  const Eigen::ArrayXd own = trials.errors(scheme, 0).square();
  const Eigen::ArrayXd optimal = trials.errors(WeightScheme::optimal, 0).square();
  const double ratio = own.mean() / optimal.mean();
  return fmt::format("{:.3f} ({:.3f})", ratio, (own - ratio * optimal).matrix().norm() / optimal.sum());
}

void efficiency(const Settings& settings) {
  fmt::print(
      "within, between, incidence | n=50 | n=250 | asymptotic (each against visit / subject; Monte Carlo "
      "error)\n");
  for (const auto& [within, between] : {std::pair(0.0, 0.0), {0.5, 0.5}, {0.9, 0}, {0.9, 0.9}}) {
    for (const double incidence : incidences) {
      fmt::print("{}, {}, {}", within, between, incidence);
      for (const std::size_t subjects : {50, 250}) {
        const Trials trials({RepeatedDesign::matched, subjects, within, between, incidence},
                            OptimalJackknife::none, settings);
        fmt::print(" | {} / {}", efficiency_against(WeightScheme::visit, trials),
                   efficiency_against(WeightScheme::subject, trials));
      }
      const auto planned =
          plan_study({.within = within, .between = between, .incidence = incidence}).efficiency_of_optimal;
      fmt::print(" | {:.3f} / {:.3f}\n", planned[WeightScheme::visit], planned[WeightScheme::subject]);
    }
  }
}

void drift(const Settings& settings) {
  fmt::print(
      "within, n | target | SD | covers its own target % | optimal covers each target % | drift found %\n");
  for (const double within : {0.5, 0.9}) {
    const ByScheme<double> targets = targets_of({.within = within}, settings);
    for (const std::size_t subjects : {50, 250}) {
      const Trials trials({.subjects = subjects, .within = within}, OptimalJackknife::exact, settings);
      fmt::print(
          "{}, {} | {} | {} | {} | {} | {:.1f}\n", within, subjects,
          by_scheme(3, [&](auto scheme) { return targets[scheme]; }),
          by_scheme(3, [&](auto scheme) { return trials.sd(scheme); }),
          by_scheme(1, [&](auto scheme) { return trials.coverage(scheme, targets[scheme]); }),
          by_scheme(1, [&](auto scheme) { return trials.coverage(WeightScheme::optimal, targets[scheme]); }),
          trials.drift_found());
    }
  }
}

struct Part {
  std::string_view name;
  void (*run)(const Settings&);
};

constexpr std::array<Part, 4> parts{
    {{"coverage", coverage}, {"efficiency", efficiency}, {"drift", drift}, {"grouped", grouped}}};

void run(const std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments.size() > 4) throw InputError("name one of " + list_of(names_in(parts)));
  Settings settings;
  if (arguments.size() > 1) settings.replicates = std::max(2, std::stoi(arguments[1]));
  if (arguments.size() > 2) settings.seed = std::stoull(arguments[2]);
  if (arguments.size() > 3) settings.execution = Execution(std::stoi(arguments[3]));
  find_entry(parts, arguments[0], "part").run(settings);
}

}  // namespace
}  // namespace rocsmith::simulation

int main(int argc, char** argv) {
  try {
    rocsmith::simulation::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\nUsage: rocsmith-repeated-simulation PART [REPLICATES [SEED [THREADS]]]\n",
               error.what());
    return 2;
  }
  return 0;
}
