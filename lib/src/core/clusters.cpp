#include "rocsmith/core/sample.hpp"

#include <fmt/format.h>

#include <numeric>
#include <unordered_map>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

Clusters::Clusters(Index rows, Index cases, std::span<const Index> labels) : of_row_(rows) {
  if (labels.empty()) {
    std::iota(of_row_.begin(), of_row_.end(), 0);
    strata_ = {0, static_cast<std::size_t>(cases), static_cast<std::size_t>(cases), of_row_.size()};
    return;
  }
  std::unordered_map<Index, std::uint32_t> first_seen;
  std::vector<int> stratum;
  for (Index row = 0; row < rows; ++row) {
    const auto [entry, is_new] = first_seen.try_emplace(labels[row], stratum.size());
    if (is_new) stratum.push_back(row < cases ? 0 : 2);
    if (row >= cases && stratum[entry->second] == 0) stratum[entry->second] = 1;
    of_row_[row] = entry->second;
  }
  for (const int each : stratum) ++strata_.at(each + 1);
  std::partial_sum(strata_.begin(), strata_.end(), strata_.begin());
  auto next = strata_;
  std::vector<std::uint32_t> renumbered(stratum.size());
  for (std::size_t k = 0; k < stratum.size(); ++k)
    renumbered[k] = static_cast<std::uint32_t>(next.at(stratum[k])++);
  for (std::uint32_t& cluster : of_row_) cluster = renumbered[cluster];
}

std::vector<int> Clusters::folds(int count, RandomStream random) const {
  if (count < 2) throw InputError(fmt::format("--folds must be at least 2, but it is {}", count));
  const std::size_t most = std::min(with_cases(), with_controls());
  if (static_cast<std::size_t>(count) > most) {
    throw InputError(fmt::format("{} folds each need a case and a control, but there are only {} and {}. {}",
                                 count, count_of(with_cases(), "case subject"),
                                 count_of(with_controls(), "control subject"),
                                 most < 2 ? "That is too few to cross-validate."
                                          : fmt::format("The most that works is --folds {}.", most)));
  }
  std::vector<int> of_cluster;
  for (std::size_t stratum = 0; stratum < 3; ++stratum) {
    std::vector<int> dealt;
    for (std::size_t k = strata_.at(stratum); k < strata_.at(stratum + 1); ++k)
      dealt.push_back(static_cast<int>(k % count));
    random.shuffle(dealt);
    of_cluster.insert(of_cluster.end(), dealt.begin(), dealt.end());
  }
  std::vector<int> result(rows());
  std::ranges::transform(of_row_, result.begin(), [&](std::uint32_t cluster) { return of_cluster[cluster]; });
  return result;
}

void Clusters::resample(RandomStream random, std::vector<std::uint32_t>& draws) const {
  draws.assign(count(), 0);
  for (std::size_t stratum = 0; stratum < 3; ++stratum) {
    std::uint32_t* members = draws.data() + strata_.at(stratum);
    const std::uint64_t size = strata_.at(stratum + 1) - strata_.at(stratum);
    // Each half of a word makes one draw. The unevenness, size / 2^32, is far below a bootstrap's own error.
    for (std::uint64_t drawn = 0; drawn < size; drawn += 2) {
      const std::uint64_t bits = random.bits();
      ++members[(bits >> 32U) * size >> 32U];
      members[(bits & 0xFFFFFFFFU) * size >> 32U] += drawn + 1 < size ? 1 : 0;
    }
  }
}

std::vector<Index> Clusters::resampled_rows(RandomStream random) const {
  std::vector<std::uint32_t> draws;
  resample(random, draws);
  std::vector<Index> chosen;
  for (std::size_t row = 0; row < rows(); ++row)
    chosen.insert(chosen.end(), draws[of_row_[row]], static_cast<Index>(row));
  return chosen;
}

std::vector<Index> rows_in_fold(const std::vector<int>& folds, int fold, bool inside) {
  std::vector<Index> rows;
  for (Index row = 0; row < std::ssize(folds); ++row) {
    if ((folds[row] == fold) == inside) rows.push_back(row);
  }
  return rows;
}

}  // namespace rocsmith
