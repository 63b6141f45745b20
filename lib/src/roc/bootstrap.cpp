#include "roc/bootstrap.hpp"

#include <fmt/format.h>

#include <optional>

#include "roc/window_credit.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

using Draws = std::vector<std::uint32_t>;

/// A ranking whose rows are known by their clusters.
class Reweighable {
 public:
  Reweighable(Ranking ranking, const Clusters& clusters) : ranking_(std::move(ranking)) {
    const auto relabel = [&](std::vector<Ranking::Member>& members, std::vector<double>& weights) {
      for (Ranking::Member& member : members) {
        if (!plain_) weights.push_back(weight_at(ranking_.weights, member.row));
        member.row = clusters.of_row(member.row);
      }
    };
    plain_ = ranking_.weights.empty() && clusters.count() == clusters.rows();
    relabel(ranking_.cases, case_weights_);
    relabel(ranking_.controls, control_weights_);
  }

  /// No window means Youden's index. `above` is working space.
  double measure(const std::optional<RocWindow>& window, const Draws& draws,
                 std::vector<double>& above) const {
    if (plain_) {  // The classes keep their sizes, and whole numbers add faster.
      const auto count = [&](const Ranking::Member& member, std::size_t) {
        return std::int64_t{draws[member.row]};
      };
      return measure(window, count, count, static_cast<double>(ranking_.cases.size()),
                     static_cast<double>(ranking_.controls.size()), above);
    }
    const auto case_mass = [&](const Ranking::Member& member, std::size_t k) {
      return draws[member.row] * case_weights_[k];
    };
    const auto control_mass = [&](const Ranking::Member& member, std::size_t k) {
      return draws[member.row] * control_weights_[k];
    };
    return measure(window, case_mass, control_mass, sum_of(ranking_.cases, case_mass),
                   sum_of(ranking_.controls, control_mass), above);
  }

 private:
  template <class Mass>
  static double sum_of(const std::vector<Ranking::Member>& members, Mass mass) {
    double sum = 0;
    for (std::size_t k = 0; k < members.size(); ++k) sum += mass(members[k], k);
    return sum;
  }

  template <class CaseMass, class ControlMass>
  double measure(const std::optional<RocWindow>& window, CaseMass case_mass, ControlMass control_mass,
                 double cases, double controls, std::vector<double>& above) const {
    // Controls past the window's end are needed only to finish a tie.
    const double limit = window ? with_slack(window->to * controls) : HUGE_VAL;
    above.resize(ranking_.controls.size() + 1);
    decltype(control_mass(ranking_.controls[0], 0)) running = 0;
    std::size_t known = 0;
    const auto extend = [&] {
      running += control_mass(ranking_.controls[known], known);
      above[++known] = static_cast<double>(running);
    };
    while (known < ranking_.controls.size() && static_cast<double>(running) <= limit) extend();
    const auto end = std::ranges::lower_bound(ranking_.cases, known, {}, &Ranking::Member::others_above) -
                     ranking_.cases.begin();
    const std::size_t counted = known == ranking_.controls.size() ? ranking_.cases.size() : end;
    while (counted > 0 && known < ranking_.cases[counted - 1].others_not_below) extend();

    const WindowCredit credit(window.value_or(RocWindow{}), controls);
    double sum = 0;
    double best = 0;
    for (std::size_t k = 0; k < counted; ++k) {
      const Ranking::Member& member = ranking_.cases[k];
      const auto mass = static_cast<double>(case_mass(member, k));
      if (window) {
        sum += mass * credit(above[member.others_above],
                             above[member.others_not_below] - above[member.others_above]);
      } else {
        sum += mass;
        best = std::max(best, sum * controls - above[member.others_not_below] * cases);
      }
    }
    return (window ? sum : best) / (cases * credit.unit());
  }

  Ranking ranking_;
  bool plain_ = true;
  std::vector<double> case_weights_;
  std::vector<double> control_weights_;
};

}  // namespace

std::vector<Matrix> bootstrap(const std::vector<Ranking>& rankings, const Clusters& clusters,
                              const std::vector<Measure>& measures, const OperatingRange& range,
                              int replicates, RandomStream random, const Execution& execution) {
  std::vector<std::optional<RocWindow>> windows;
  windows.reserve(measures.size());
  for (const Measure measure : measures) windows.push_back(window_of(measure, range));
  const auto is_mirrored = [](const std::optional<RocWindow>& window) { return window && window->mirrored; };
  std::vector<Reweighable> upright;
  std::vector<Reweighable> mirrored;
  for (const Ranking& ranking : rankings) {
    upright.emplace_back(ranking, clusters);
    if (std::ranges::any_of(windows, is_mirrored)) mirrored.emplace_back(ranking.mirrored(), clusters);
  }

  constexpr int batch = 25;
  std::vector<Matrix> values(measures.size(), Matrix(replicates, rankings.size()));
  execution.for_each("resampling", (replicates + batch - 1) / batch, [&](std::size_t task) {
    Draws draws;
    std::vector<double> above;
    const int first = static_cast<int>(task) * batch;
    for (int replicate = first; replicate < std::min(replicates, first + batch); ++replicate) {
      clusters.resample(random.fork(replicate), draws);
      for (Index k = 0; k < std::ssize(rankings); ++k) {
        for (std::size_t m = 0; m < windows.size(); ++m) {
          values[m](replicate, k) =
              (is_mirrored(windows[m]) ? mirrored : upright)[k].measure(windows[m], draws, above);
        }
      }
    }
  });
  return values;
}

void check_replicates(int replicates) {
  if (replicates < 20 || replicates > 1'000'000)
    throw InputError(fmt::format("--bootstrap must be from 20 to 1000000, but it is {}", replicates));
}

}  // namespace rocsmith
