#include "validate/shards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {

void check_shard(int shard, int shards) {
  if (shard < 1 || shard > shards) throw InputError("--shard is I/N, with I from 1 to N");
}

std::string fingerprint_of(const Sample& sample, const std::vector<Recipe>& recipes, const FoldPlan& plan,
                           std::string settings) {
  const Target& target = recipes.front().target;
  settings += fmt::format(" {} {} {} {} {}", version(), recipes.front().seed, static_cast<int>(plan.pooling),
                          name_of(target.measure), sample.names());
  for (const Measure measure : target.shown) settings += describe(measure, target.range);
  for (const Recipe& recipe : recipes) {
    settings += fmt::format("{} {} {} {}", recipe.name, recipe.only, describe(recipe.cutoff),
                            recipe.cutoff.rule.value);
    settings += describe(recipe.cutoff.each().back());
    for (const auto& [key, value] : recipe.record())
      settings += key + std::visit([](const auto& each) { return fmt::format("{}", each); }, value);
  }
  RandomStream hash = RandomStream(sample.cases()).fork(settings);
  for (const double value : sample.markers().reshaped())
    hash = hash.fork(std::bit_cast<std::uint64_t>(value));
  for (const double weight : sample.weights()) hash = hash.fork(std::bit_cast<std::uint64_t>(weight));
  for (const Index cluster : sample.clusters()) hash = hash.fork(cluster);
  for (const std::vector<int>& folds : plan.repeats) {
    for (const int fold : folds) hash = hash.fork(fold);
  }
  return fmt::format("{:016x}", hash.bits());
}

void refuse_foreign_shard() {
  throw InputError(
      "a shard was made from other data, with other options or by another version: give --merge the same "
      "ones as --shard");
}

void require_each_shard_once(const std::vector<int>& done, int shards) {
  for (int shard = 1; shard <= shards; ++shard) {
    if (const auto copies = std::ranges::count(done, shard); copies != 1)
      throw InputError(
          fmt::format("shard {}/{} is {}", shard, shards, copies == 0 ? "missing" : "given twice"));
  }
  if (std::ssize(done) != shards) throw InputError("a shard is damaged");
}

}  // namespace rocsmith
