#include <cmath>
#include <utility>

#include "search/annealing.hpp"
#include "search/climber.hpp"

namespace rocsmith {
namespace {

/// With as many markers as rows, some combination almost surely separates the classes.
bool is_wide(const Design& design) { return design.markers() >= design.rows(); }

/// How widely and how long to search. The AUC has one broad peak with small steps on it, so its search stays
/// near the start. A partial area or a TPF rests on few subjects, and has many peaks far apart.
struct Plan {
  Plan(const Problem& problem, const std::optional<RocWindow>& window) {
    const bool whole_curve = window && window->is_whole();
    const auto rows = static_cast<double>(problem.design.rows());
    const double steps = std::max(rows, 200.0);
    finest = (whole_curve ? 0.15 : 1) / steps;
    narrowest = (whole_curve ? 1 : 2.5) / steps;
    widest = whole_curve ? 1 / std::sqrt(steps) : 0.15;
    jump = whole_curve ? 5 : 10;
    reach = whole_curve ? 10 / steps : std::min(1.0, 2000 / steps);
    // With more rows an area is smoother and slower to compute, so it gets fewer climbs. A TPF stays rough
    // and is quick to compute, so it keeps them.
    const auto many_rows = static_cast<double>(problem.design.limits().single_climb);
    const double work = problem.options.effort.value_or(1) * std::min(1.0, std::sqrt(2000 / rows)) *
                        (window && window->is_point() ? 1 : std::min(1.0, many_rows / rows));
    const auto scaled = [&](double count) { return static_cast<int>(std::ceil(count * std::sqrt(work))); };
    starts_carefully = (whole_curve || rows > many_rows) && !is_wide(problem.design);
    rounds = scaled(whole_curve ? std::min(3.0, 1000 / rows) : 6);
    climbs = scaled(whole_curve ? 3 : 24);
    polishes = scaled(whole_curve ? 1 : 4);
    patience = static_cast<int>(std::ceil((whole_curve ? 6 : 10) * std::sqrt(std::min(1.0, work))));
  }

  double finest;
  /// The range of the bandwidths that climbs start from, and how many bandwidths away they start.
  double narrowest;
  double widest;
  double jump;
  double reach;
  /// Whether the first climb follows the smooth guide to convergence, and not for a few steps a stage.
  bool starts_carefully;
  int rounds;
  int climbs;
  int polishes;
  int patience;
};

/// Rounds of independent climbs, each round starting near the best few distinct directions so far.
class GlobalSearch {
 public:
  GlobalSearch(const Problem& problem, const std::optional<RocWindow>& window)
      : problem_(problem), plan_(problem, window), climber_(problem, plan_.finest) {}

  [[nodiscard]] int rounds() const { return plan_.rounds; }

  void run_round(int round) {
    problem_.execution.report("searching", round, plan_.rounds);
    const RandomStream random = problem_.random.fork(round);
    const std::vector<Vector> starts =
        round == 0 ? starting_directions(problem_.design, climber_.metric(), plan_.climbs, random)
                   : std::vector<Vector>();
    std::vector<Candidate> found(plan_.climbs);
    problem_.execution.for_each(found.size(), [&](std::size_t k) {
      RandomStream stream = random.fork("climb").fork(k);
      if (round == 0 && k == 0 && plan_.starts_carefully) {
        found[k] = climber_.annealed_from_afar(stream);
        return;
      }
      const double bandwidth =
          round == 0 && k == 0 ? 0.3 : between_scales(stream, plan_.narrowest, plan_.widest);
      found[k] = climber_.annealed(
          round == 0 ? starts[k]
                     : jittered(leaders_[k % leaders_.size()].direction, plan_.jump * bandwidth, stream),
          bandwidth);
    });
    std::ranges::stable_sort(found, std::greater<>(), &Candidate::value);
    problem_.execution.for_each(plan_.polishes, [&](std::size_t k) {
      found[k] = climber_.polished(found[k], plan_.reach, plan_.patience, random.fork("polish").fork(k));
    });
    admit(std::move(found));
  }

  /// One climb from the discriminant, which is enough if it reaches `perfect`.
  bool try_one_climb(double perfect) {
    const Vector start = starting_directions(problem_.design, climber_.metric(), 1, problem_.random).front();
    admit({climber_.annealed(start, 0.3)});
    return leaders_.front().value >= perfect;
  }

  void polish_leader() {
    admit(
        {climber_.polished(leaders_.front(), plan_.reach, 3 * plan_.patience, problem_.random.fork("last"))});
  }

  /// Replaces `best` unless that is better on the true design.
  void offer_to(Solution& best, const Design& design) {
    const Vector weights = climber_.metric().to_weights(leaders_.front().direction);
    const double value = problem_.objective.value(design.by_class(view(design.scores(weights))));
    if (value >= best.value) {
      best.weights = weights;
      best.value = value;
    }
    best.evaluations += std::exchange(evaluations_, 0);
  }

 private:
  void admit(std::vector<Candidate> found) {
    constexpr std::size_t most_leaders = 4;
    for (Candidate& candidate : found) evaluations_ += std::exchange(candidate.evaluations, 0);
    found.insert(found.end(), leaders_.begin(), leaders_.end());
    leaders_ = distinct_best(std::move(found), &Candidate::direction, most_leaders, 0.1);
  }

  const Problem& problem_;
  Plan plan_;
  Climber climber_;
  std::vector<Candidate> leaders_;
  std::int64_t evaluations_ = 0;
};

}  // namespace

Solution global_search(const Problem& problem) {
  const Design& design = problem.design;
  if (design.markers() == 2) return exact_search(problem);
  const auto& objective = dynamic_cast<const RankObjective&>(problem.objective);
  const double perfect = objective.value_of_placements(std::array{Placement{0, 0, 1}}, design.subjects()) -
                         LineSearch::resolution();

  Solution best = best_single_marker(problem);
  const std::optional<Design> canonical = design.canonical();
  const Problem steady = problem.on(canonical ? *canonical : design);
  GlobalSearch search(steady, objective.window());
  const int rounds = is_wide(design) && search.try_one_climb(perfect) ? 0 : search.rounds();
  for (int round = 0; round < rounds && (round == 0 || best.value < perfect); ++round) {
    search.run_round(round);
    search.offer_to(best, design);
    if (round > 0 || !proof_is_quick(design, objective)) continue;
    Solution proven = search_subsets(design, objective, best, quick_proof_budget, problem.execution);
    if (proven.stop == Stop::proven) return proven;
    if (proven.value > best.value) best = {proven.weights, proven.value, Stop::finished, proven.evaluations};
  }
  search.polish_leader();
  search.offer_to(best, design);
  if (best.value >= perfect) best.stop = Stop::proven;
  return best;
}

}  // namespace rocsmith
