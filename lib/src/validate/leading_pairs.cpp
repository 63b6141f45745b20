#include "validate/leading_pairs.hpp"

#include <cmath>
#include <utility>

namespace rocsmith {
namespace {

constexpr Index most_ranked = 15;
/// Pairs times rows times fits of each.
constexpr double most_work = 4e6;

/// Those of the best panels in turn, and then the best alone.
std::vector<Index> leading_markers(const Screen& result, const Sample& sample) {
  std::vector<Index> candidates;
  for (const RankedPanel& panel : result.state.top)
    candidates.insert(candidates.end(), panel.markers.begin(), panel.markers.end());
  std::ranges::copy(strongest_first(sample), std::back_inserter(candidates));
  std::vector<Index> markers;
  std::set<Index> seen;
  std::ranges::copy_if(candidates, std::back_inserter(markers),
                       [&](Index j) { return seen.insert(j).second; });
  return markers;
}

}  // namespace

LeadingPairs leading_pairs(const Screen& result, const Sample& sample, const ScreenOptions& options,
                           const Execution& execution) {
  if (sample.marker_count() < 2) return {};
  ScreenOptions again = options;
  again.target.target = name_of(result.target.measure);
  again.method_names = result.method_names;
  again.check_selection = false;
  again.shard = again.shards = 1;
  if (!again.cross_validate) again.folds = {};
  if (std::exchange(again.size, 2) != 2) {
    again.search = {};
    again.method_names.clear();
    for (const std::string& name : result.method_names) {
      const std::string objective = name.substr(0, name.find_first_of(":("));
      if (std::ranges::count(again.method_names, objective) == 0) again.method_names.push_back(objective);
    }
  }
  const std::vector<Index> markers = leading_markers(result, sample);
  const double fits = 1 + (again.cross_validate ? result.folds * result.repeats : 0);
  const auto affordable =
      static_cast<Index>(std::sqrt(2 * most_work / (fits * static_cast<double>(sample.rows()))));
  const auto among = [&](Index count, const ScreenOptions& settings) {
    const Sample part =
        sample.with_markers(std::span(markers).first(std::clamp<Index>(count, 2, sample.marker_count())));
    return LeadingPairs::Part{part.names(), screen(part, settings, execution)};
  };
  LeadingPairs pairs;
  if (result.method_names.size() == 1) {
    ScreenOptions contest = again;
    const ObjectiveEntry* first = make_recipe(again.method_names[0], result.target, again, 2).entry;
    contest.method_names.emplace_back(first != nullptr && first->is_logistic ? name_of(result.target.measure)
                                                                             : "logistic");
    contest.top = 1;
    pairs.contest = among(affordable, contest);
  }
  again.top = static_cast<int>(most_ranked * most_ranked);
  if (sample.marker_count() > 2) pairs.ranked = among(std::min(most_ranked, affordable), again);
  return pairs;
}

}  // namespace rocsmith
