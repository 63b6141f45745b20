#include "validate/permutation.hpp"

#include <algorithm>
#include <numeric>

namespace rocsmith {
namespace {

/// The rows in a new order, and how many of the first are now cases. Clusters of one class exchange their
/// outcomes whole; in a cluster with both, the rows exchange theirs. With given folds, that is within each
/// fold.
std::pair<std::vector<Index>, Index> shuffled_outcomes(const Sample& sample, const Clusters& clusters,
                                                       const std::vector<int>& given, RandomStream random) {
  std::vector<std::vector<Index>> members(clusters.count());
  for (Index row = 0; row < sample.rows(); ++row) members[clusters.of_row(row)].push_back(row);
  std::vector<bool> is_case(sample.rows());
  const auto exchange = [&](const std::vector<std::vector<Index>>& units) {
    std::vector<int> outcomes;
    outcomes.reserve(units.size());
    for (const std::vector<Index>& unit : units) outcomes.push_back(unit.front() < sample.cases() ? 1 : 0);
    random.shuffle(outcomes);
    for (std::size_t k = 0; k < units.size(); ++k) {
      for (const Index row : units[k]) is_case[row] = outcomes[k] == 1;
    }
  };
  std::map<int, std::vector<std::vector<Index>>> pure_by_fold;
  for (std::vector<Index>& rows : members) {
    if (rows.back() < sample.cases() || rows.front() >= sample.cases()) {
      pure_by_fold[given.empty() ? 0 : given[rows.front()]].push_back(std::move(rows));
      continue;
    }
    std::vector<std::vector<Index>> singly;
    singly.reserve(rows.size());
    for (const Index row : rows) singly.push_back({row});
    exchange(singly);
  }
  for (const auto& [fold, units] : pure_by_fold) exchange(units);

  std::vector<Index> order(sample.rows());
  std::iota(order.begin(), order.end(), 0);
  const Index cases =
      std::stable_partition(order.begin(), order.end(), [&](Index row) { return is_case[row]; }) -
      order.begin();
  return {std::move(order), cases};
}

}  // namespace

void test_by_permutation(const Sample& sample, const std::vector<Recipe>& recipes, const FoldOptions& folds,
                         Comparison& comparison, const Execution& execution) {
  const Clusters clusters(sample);
  const std::size_t m = comparison.target.place_of(comparison.target.measure);
  Matrix values(comparison.permutations, recipes.size());
  execution.for_each("permuting", comparison.permutations, [&](std::size_t k) {
    RandomStream random = RandomStream(comparison.seed).fork("permutation").fork(k);
    const auto [order, cases] = shuffled_outcomes(sample, clusters, folds.given, random.fork("outcomes"));
    const Sample shuffled(sample.markers()(std::span(order), Eigen::all), cases, sample.names(),
                          {gather(sample.weights(), order), gather(sample.clusters(), order)});
    FoldOptions its_folds = folds;
    its_folds.given = gather(folds.given, order);
    const FoldPlan plan = plan_folds(shuffled, its_folds, random.bits());
    for (Index j = 0; j < values.cols(); ++j) {
      values(static_cast<Index>(k), j) = cross_validate(shuffled, recipes[j], plan, execution.quiet())
                                             .pooled(comparison.target, shuffled)[m];
    }
  });
  const auto p_of = [&](const Vector& shuffled, const MethodResult& method) {
    return static_cast<double>(1 + (shuffled.array() >= method.pooled[m].estimate.value() - 1e-12).count()) /
           (1 + comparison.permutations);
  };
  for (Index j = 0; j < values.cols(); ++j)
    comparison.methods[j].permutation_p = p_of(values.col(j), comparison.methods[j]);
  comparison.permutation_p = p_of(values.rowwise().maxCoeff(), comparison.methods[comparison.winner]);
}

}  // namespace rocsmith
