#pragma once

#include <atomic>
#include <mutex>

#include "rocsmith/validate/screen.hpp"

// Going through the subsets of markers, and keeping the best.
namespace rocsmith {

double count_subsets(Index items, int size);

/// Calls visit(panels) for this shard's share of the subsets of `markers`, a few at a time. The earliest
/// markers are combined first. Each panel is in ascending order. Returns how many there were.
std::uint64_t for_each_batch(const std::vector<Index>& markers, const ScreenOptions& options,
                             const Execution& execution, ProgressCounter& progress,
                             const std::function<void(const std::vector<std::vector<Index>>&)>& visit);

/// The same, one at a time.
std::uint64_t for_each_panel(const std::vector<Index>& markers, const ScreenOptions& options,
                             const Execution& execution, ProgressCounter& progress,
                             const std::function<void(std::span<const Index>)>& visit);

/// The best panels so far. Equal values are ordered by their markers, so the order of the offers does not
/// matter.
class Leaderboard {
 public:
  explicit Leaderboard(std::size_t size) : size_(size) {}

  void offer(double value, std::span<const Index> markers, std::shared_ptr<const Fit> fit = {});
  /// A panel that cannot reach this cannot enter.
  [[nodiscard]] double bar() const { return bar_; }
  /// The same, but higher if this panel would lose a tie for the last place.
  [[nodiscard]] double bar_for(std::span<const Index> markers);
  /// Best first.
  [[nodiscard]] std::vector<RankedPanel> ranked() const;

 private:
  std::size_t size_;
  std::mutex mutex_;
  /// A heap with the worst on top.
  std::vector<RankedPanel> panels_;
  std::atomic<double> bar_ = -HUGE_VAL;
};

}  // namespace rocsmith
