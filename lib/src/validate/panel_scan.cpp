#include "validate/panel_scan.hpp"

#include <bit>

namespace rocsmith {
namespace {

constexpr std::uint64_t panels_per_task = 64;
constexpr double rounding = 1e-12;

bool is_better(const RankedPanel& a, const RankedPanel& b) {
  return a.value != b.value ? a.value > b.value : a.markers < b.markers;
}

/// The subset of this rank in the order {0,1}, {0,2}, {1,2}, {0,3}, ...
std::vector<Index> subset_at(double rank, Index items, int size) {
  std::vector<Index> subset(size);
  for (int k = size; k > 0; --k) {
    Index place = 0;
    for (auto step = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(items))); step > 0;
         step /= 2) {
      if (place + step < items && count_subsets(place + step, k) <= rank) place += step;
    }
    subset[k - 1] = place;
    rank -= count_subsets(place, k);
  }
  return subset;
}

void advance(std::vector<Index>& subset) {
  std::size_t k = 0;
  for (; k + 1 < subset.size() && subset[k] + 1 == subset[k + 1]; ++k) subset[k] = static_cast<Index>(k);
  ++subset[k];
}

}  // namespace

double count_subsets(Index items, int size) {
  double count = items < size ? 0 : 1;
  for (int k = 1; k <= size && count > 0; ++k)
    count = std::round(count * static_cast<double>(items - size + k) / k);
  return count;
}

std::uint64_t for_each_batch(const std::vector<Index>& markers, const ScreenOptions& options,
                             const Execution& execution, ProgressCounter& progress,
                             const std::function<void(const std::vector<std::vector<Index>>&)>& visit) {
  const auto total = static_cast<std::uint64_t>(count_subsets(std::ssize(markers), options.size));
  const std::uint64_t per_task = std::clamp<std::uint64_t>(total / 256, 1, panels_per_task);
  const std::uint64_t tasks = (total + per_task - 1) / per_task;
  const std::uint64_t own_tasks = (tasks + options.shards - options.shard) / options.shards;
  // Threads take the tasks in order. The promising panels come first, and the better the best so far, the
  // more panels can be dismissed without a fit.
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> visited = 0;
  execution.for_each(own_tasks, [&](std::size_t) {
    const std::uint64_t first = (next++ * options.shards + options.shard - 1) * per_task;
    const std::uint64_t count = std::min(per_task, total - first);
    std::vector<Index> subset = subset_at(static_cast<double>(first), std::ssize(markers), options.size);
    std::vector<std::vector<Index>> batch;
    for (std::uint64_t k = 0; k < count; ++k, advance(subset))
      std::ranges::sort(batch.emplace_back(gather(markers, subset)));
    visit(batch);
    visited += count;
    progress.tick(count);
  });
  return visited;
}

std::uint64_t for_each_panel(const std::vector<Index>& markers, const ScreenOptions& options,
                             const Execution& execution, ProgressCounter& progress,
                             const std::function<void(std::span<const Index>)>& visit) {
  return for_each_batch(markers, options, execution, progress,
                        [&](const auto& batch) { std::ranges::for_each(batch, visit); });
}

void Leaderboard::offer(double value, std::span<const Index> markers, std::shared_ptr<const Fit> fit) {
  if (value < bar_) return;
  const std::scoped_lock lock(mutex_);
  panels_.push_back(
      {std::round(value / rounding) * rounding, {markers.begin(), markers.end()}, std::move(fit)});
  std::ranges::push_heap(panels_, is_better);
  if (panels_.size() > size_) {
    std::ranges::pop_heap(panels_, is_better);
    panels_.pop_back();
  }
  if (panels_.size() == size_) bar_ = panels_.front().value - 10 * rounding;
}

double Leaderboard::bar_for(std::span<const Index> markers) {
  const std::scoped_lock lock(mutex_);
  const bool loses_ties =
      panels_.size() == size_ && std::ranges::lexicographical_compare(panels_.front().markers, markers);
  return loses_ties ? panels_.front().value + 0.3 * rounding : bar();
}

std::vector<RankedPanel> Leaderboard::ranked() const {
  std::vector<RankedPanel> panels = panels_;
  std::ranges::sort(panels, is_better);
  return panels;
}

}  // namespace rocsmith
