#include <utility>

#include <fmt/format.h>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/validate/compare.hpp"

namespace rocsmith {
namespace {

constexpr int default_folds = 10;
constexpr int halvings = 6;
constexpr int most_repeats = 10'000;

int count_given_folds(const Sample& sample, const std::vector<int>& folds) {
  if (std::ranges::min(folds) < 0) throw InputError("each row needs a fold, numbered from 0");
  const Clusters clusters(sample);
  std::vector<int> of_cluster(clusters.count(), -1);
  for (std::size_t row = 0; row < folds.size(); ++row) {
    const int before = std::exchange(of_cluster[clusters.of_row(row)], folds[row]);
    if (before >= 0 && before != folds[row])
      throw InputError("the given folds part the rows of a subject or matched set");
  }
  const auto cases_end = folds.begin() + sample.cases();
  const auto in_one_fold = [](auto first, auto last) {
    return std::adjacent_find(first, last, std::not_equal_to<>()) == last;
  };
  if (in_one_fold(folds.begin(), cases_end) || in_one_fold(cases_end, folds.end())) {
    throw InputError(
        "one of the given folds holds all the cases or all the controls, which leaves none to fit on");
  }
  return std::ranges::max(folds) + 1;
}

}  // namespace

FoldPlan plan_folds(const Sample& sample, const FoldOptions& options, std::uint64_t seed) {
  FoldPlan plan;
  const std::string pooling = lower_case(options.pooling.value_or("controls"));
  if (pooling != "controls" && pooling != "raw")
    throw InputError(fmt::format("--pooling is controls or raw, not {}", in_quotes(pooling)));
  plan.pooling = pooling == "raw" ? Pooling::raw : Pooling::controls;
  const Clusters clusters(sample);
  for (int k = 0; k < halvings && std::min(clusters.with_cases(), clusters.with_controls()) > 1; ++k)
    plan.halves.push_back(clusters.folds(2, RandomStream(seed).fork("halves").fork(k)));
  if (const std::span<const Index> given = sample.labels(RowRole::fold); !given.empty()) {
    if (options.folds || options.repeats)
      throw InputError("--folds and --repeats have no effect with --fold-column");
    plan.count = count_given_folds(sample, plan.repeats.emplace_back(given.begin(), given.end()));
    return plan;
  }
  const int repeats = options.repeats.value_or(1);
  if (repeats < 1 || repeats > most_repeats)
    throw InputError(fmt::format("--repeats must be from 1 to {}, but it is {}", most_repeats, repeats));
  plan.count = options.folds.value_or(default_folds);
  for (int repeat = 0; repeat < repeats; ++repeat) add_repeat(plan, clusters, seed);
  return plan;
}

void add_repeat(FoldPlan& plan, const Clusters& clusters, std::uint64_t seed) {
  plan.repeats.push_back(
      clusters.folds(plan.count, RandomStream(seed).fork("folds").fork(plan.repeats.size())));
}

}  // namespace rocsmith
