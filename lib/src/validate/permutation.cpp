#include "validate/shards.hpp"

#include <algorithm>
#include <numeric>

namespace rocsmith {
namespace {

/// Clusters of one class exchange their outcomes whole; with given folds, within each fold. In a cluster with
/// both classes the rows exchange theirs, and a weight goes with its outcome, since it is a share of that
/// class's rows.
Sample shuffled_outcomes(const Sample& sample, const Clusters& clusters, RandomStream random) {
  std::vector<std::vector<Index>> members(clusters.count());
  for (Index row = 0; row < sample.rows(); ++row) members[clusters.of_row(row)].push_back(row);
  std::vector<bool> is_case(sample.rows());
  std::vector<double> weights(sample.weights().begin(), sample.weights().end());
  const std::span<const Index> given = sample.labels(RowRole::fold);
  std::map<Index, std::vector<std::vector<Index>>> pure_by_fold;
  for (std::vector<Index>& rows : members) {
    if (rows.back() < sample.cases() || rows.front() >= sample.cases()) {
      pure_by_fold[given.empty() ? 0 : given[rows.front()]].push_back(std::move(rows));
      continue;
    }
    std::vector<Index> donors = rows;
    random.shuffle(donors);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      is_case[rows[k]] = donors[k] < sample.cases();
      if (!weights.empty()) weights[rows[k]] = sample.weights()[donors[k]];
    }
  }
  for (const auto& [fold, units] : pure_by_fold) {
    std::vector<Index> donors;
    for (const std::vector<Index>& unit : units) donors.push_back(unit.front());
    random.shuffle(donors);
    for (std::size_t k = 0; k < units.size(); ++k) {
      for (const Index row : units[k]) is_case[row] = donors[k] < sample.cases();
    }
  }

  std::vector<Index> order(sample.rows());
  std::iota(order.begin(), order.end(), 0);
  const Index cases =
      std::stable_partition(order.begin(), order.end(), [&](Index row) { return is_case[row]; }) -
      order.begin();
  RowFacts rows = sample.row_facts().of(order);
  rows.weights = gather(weights, order);
  return {sample.markers()(std::span(order), Eigen::all), cases, sample.names(), std::move(rows)};
}

std::vector<std::uint64_t> count_as_good(const Sample& sample, const std::vector<Recipe>& recipes,
                                         const CompareOptions& options, const Comparison& comparison,
                                         const Execution& execution) {
  const Clusters clusters(sample);
  const std::size_t m = comparison.target.place_of(comparison.target.measure);
  Matrix values((Index{comparison.permutations} + options.shards - options.shard) / options.shards,
                recipes.size());
  execution.for_each("permuting", values.rows(), [&](std::size_t k) {
    RandomStream random =
        RandomStream(comparison.seed).fork("permutation").fork(k * options.shards + options.shard - 1);
    const Sample shuffled = shuffled_outcomes(sample, clusters, random.fork("outcomes"));
    const FoldPlan plan = plan_folds(shuffled, options.folds, random.bits());
    for (Index j = 0; j < values.cols(); ++j) {
      values(static_cast<Index>(k), j) = cross_validate(shuffled, recipes[j], plan, execution.quiet())
                                             .pooled(comparison.target, shuffled)[m];
    }
  });
  std::vector<std::uint64_t> counts;
  const auto count = [&](const Vector& shuffled, const MethodResult& method) {
    counts.push_back((shuffled.array() >= method.pooled[m].estimate.value() - 1e-12).count());
  };
  for (Index j = 0; j < values.cols(); ++j) count(values.col(j), comparison.methods[j]);
  count(values.rowwise().maxCoeff(), comparison.methods[comparison.winner]);
  return counts;
}

std::vector<std::uint64_t> merged(const std::vector<PermutationState>& parts, const std::string& fingerprint,
                                  std::size_t size) {
  std::vector<std::uint64_t> counts(size);
  std::vector<int> done;
  for (const PermutationState& part : parts) {
    if (part.fingerprint != fingerprint || part.shards != parts.front().shards || part.as_good.size() != size)
      refuse_foreign_shard();
    std::ranges::transform(counts, part.as_good, counts.begin(), std::plus<>());
    done.push_back(part.shard);
  }
  require_each_shard_once(done, parts.front().shards);
  return counts;
}

}  // namespace

void test_by_permutation(const Sample& sample, const std::vector<Recipe>& recipes,
                         const CompareOptions& options, Comparison& comparison, const Execution& execution) {
  const auto fingerprint = [&] {
    return fingerprint_of(sample, recipes, comparison.plan, std::to_string(comparison.permutations));
  };
  const std::vector<std::uint64_t> counts =
      options.merge.empty() ? count_as_good(sample, recipes, options, comparison, execution)
                            : merged(options.merge, fingerprint(), recipes.size() + 1);
  if (options.shards > 1) {
    comparison.part = {fingerprint(), options.shard, options.shards, counts};
    comparison.notes.emplace_back(
        "This is one shard of the permutations. Save each with --format json, and join them with --merge.");
    return;
  }
  const auto p_of = [&](std::size_t k) {
    return static_cast<double>(1 + counts[k]) / (1 + comparison.permutations);
  };
  for (std::size_t k = 0; k < recipes.size(); ++k) comparison.methods[k].permutation_p = p_of(k);
  comparison.permutation_p = p_of(recipes.size());
}

}  // namespace rocsmith
